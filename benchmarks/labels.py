"""Words for generated labels: a few that nearly every label has, and a long tail of invented ones."""

import numpy as np

COMMON = "harbour orchard river woman saint evening village storm window garden mother bridge market winter".split()  # noqa: SIM905
INVENTED = 40_000


def invented_words() -> list[str]:
    """The commonest first."""
    syllables = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]
    draw = np.random.default_rng(0)
    return ["".join(word[: 2 + n % 3]) for n, word in enumerate(draw.choice(syllables, (INVENTED, 4)).tolist())]


def texts(count: int, common: int, invented: int, seed: int) -> list[str]:
    """Each has so many words of either kind. The invented ones follow Zipf's law."""
    draw, weights = np.random.default_rng(seed), 1 / np.arange(1, INVENTED + 1)
    tail = draw.choice(invented_words(), (count, invented), p=weights / weights.sum())
    return [" ".join(words).capitalize() for words in np.hstack([draw.choice(COMMON, (count, common)), tail]).tolist()]
