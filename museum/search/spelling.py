"""What was meant by a word that no label has."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from museum.search.labels import Part
from museum.search.query import Word, required
from museum.search.scoring import Scorer
from museum.search.terms import SMALL_WORDS, is_unspaced
from museum.search.vocabulary import Vocabulary

MOST_TRIED = 8
# Fewer letters begin too many words: "cat" is not the start of "cathedral".
SHORTEST_START = 4
# Japanese and Chinese particles, between single characters.
_PARTICLE = re.compile(r" [のとはがをにでや的之和与與] ")


def correct(scorer: Scorer, word: Word, wanted: NDArray[np.bool_]) -> list[Word]:
    """The likeliest words in its place that some of the `wanted` paintings have, or none."""
    for guesses in _guesses(scorer, word):
        tried = [(_worth(scorer, guess, wanted), guess) for guess in guesses[:MOST_TRIED]]
        worth, best = max(tried, key=lambda each: each[0], default=((0, 0), []))
        if worth[0]:
            return best
    return []


def correct_by_neighbours(scorer: Scorer, word: Word, typed: list[Word], wanted: NDArray[np.bool_]) -> list[Word]:
    """A real word is a slip only if the mended one stands beside its neighbour in a name or title: "van gough"."""
    place = typed.index(word)
    for other in [other for other, slips in scorer.vocabulary.near(word.text) if slips == 1][:MOST_TRIED]:
        pairs = [(before, f"{before.text} {other}") for before in typed[:place][-1:]]
        pairs += [(after, f"{other} {after.text}") for after in typed[place + 1 :][:1]]
        for neighbour, pair in pairs:
            # In a title, "the" stands beside anything.
            least = Part.ARTIST if neighbour.text in SMALL_WORDS else Part.TITLE
            if scorer.of([pair], least=least)[wanted].any():
                return [Word(other)]
    return []


def _worth(scorer: Scorer, guess: list[Word], wanted: NDArray[np.bool_]) -> tuple[int, int]:
    """A name beats a title, which beats a description; then the commoner word wins."""
    scores = np.minimum.reduce([scorer.score(word) for word in required(guess)]) * wanted
    return int(scores.max()), int(np.count_nonzero(scores))


def _is_half(vocabulary: Vocabulary, text: str) -> bool:
    """Three letters are too easily a form of something: "ats" of "at"."""
    forms = vocabulary.forms(text)
    return bool(forms) and (len(text) > 3 or text in forms)


def _guesses(scorer: Scorer, word: Word) -> Iterator[list[list[Word]]]:
    """In groups, the likelier first: one slip, two words run together, a word cut short, two slips."""
    text, vocabulary = word.text, scorer.vocabulary
    if is_unspaced(text) and not word.exact:
        yield [[Word(piece) for piece in _PARTICLE.split(text)]]
        yield [[Word(text[:cut]), Word(text[cut + 1 :])] for cut in range(3, len(text) - 3, 2)]
    elif word.is_plain:
        near = vocabulary.near(text)
        yield [[Word(other)] for other, slips in near if slips == 1]
        halves = ((text[:cut], text[cut:]) for cut in range(3, len(text) - 2))
        yield [[Word(half) for half in pair] for pair in halves if all(_is_half(vocabulary, it) for it in pair)]
        if len(text) >= SHORTEST_START:
            longer = sorted(vocabulary.beginning_with(text), key=len)[:MOST_TRIED]
            yield [[Word(other)] for other in longer if scorer.of([other], least=Part.CATEGORY).any()]
        yield [[Word(other)] for other, slips in near if slips == 2]
