"""The painting that the lobby shows to everyone who has not rated."""

import numpy as np

from recommender.engine.ratings import FEW_RATERS, HIGHEST, NEUTRAL, Ratings

# A painting's liking is its mean rating above neutral, starting from this many neutral ratings.
NEUTRAL_START = 3


def choose_cover(ratings: Ratings, present: int | None) -> int | None:
    """The best liked painting, or None while there is none.

    The `present` cover gives way only to one that would be better liked without any one visitor or network,
    each of which weighs at most one rating.
    """
    counts, sums = ratings.per_painting(), ratings.per_painting(ratings.value - NEUTRAL)
    one = counts.clip(max=1)
    least, most = ((sums + sign * one * (HIGHEST - NEUTRAL)) / (counts - one + NEUTRAL_START) for sign in (-1, 1))
    if present is not None and most[present] <= 0:
        present = None
    better = np.flatnonzero((counts >= FEW_RATERS) & (least > (0 if present is None else most[present])))
    return int(better[least[better].argmax()]) if len(better) else present
