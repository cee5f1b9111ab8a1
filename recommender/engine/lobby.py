"""What the lobby shows: the order of its corridors, and the painting on its cover."""

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Floats
from recommender.engine.ratings import FEW_RATERS, HIGHEST, NEUTRAL, Ratings

# A corridor's mean starts from this many ratings at the visitor's overall mean.
CORRIDOR_SHRINKAGE = 2.0
# A corridor with this many paintings left to see has half its full weight.
UNSEEN_FOR_HALF_WEIGHT = 3.0
# A painting's mean, as a cover, starts from this many neutral ratings.
COVER_SHRINKAGE = 3


def popular_weights(
    sums: ArrayLike, counts: ArrayLike, mean: float = NEUTRAL, unseen: ArrayLike | None = None
) -> Floats:
    """The chance that a visitor picks each corridor: the paper's popular weighting.

        weight = exp((sum - mean * count) / (count + CORRIDOR_SHRINKAGE))

    `sums` and `counts` are of the visitor's ratings in each corridor, and `mean` is of all their ratings.
    The lobby also passes `unseen`, how many paintings each has left to see: a corridor with none weighs nothing.
    """
    counts = np.asarray(counts)
    weights = np.exp((np.asarray(sums, np.float64) - mean * counts) / (counts + CORRIDOR_SHRINKAGE))
    if unseen is not None:
        weights *= np.asarray(unseen) / (np.asarray(unseen) + UNSEEN_FOR_HALF_WEIGHT)
    return np.asarray(weights / (weights.sum() or 1))


def choose_cover(ratings: Ratings, current: int | None) -> int | None:
    """The painting with the highest mean above neutral, or None while there is none.

    The `current` cover gives way only to one that would be better liked without any one visitor or network,
    each of which weighs at most one rating.
    """
    counts, sums = ratings.per_painting(), ratings.per_painting(ratings.value - NEUTRAL)
    # The lowest and the highest that each mean could be with one rating taken away.
    removed = counts.clip(max=1)
    lowest = (sums - removed * (HIGHEST - NEUTRAL)) / (counts - removed + COVER_SHRINKAGE)
    highest = (sums + removed * (HIGHEST - NEUTRAL)) / (counts - removed + COVER_SHRINKAGE)
    if current is not None and highest[current] <= 0:
        current = None
    better = np.flatnonzero((counts >= FEW_RATERS) & (lowest > (0 if current is None else highest[current])))
    return int(better[lowest[better].argmax()]) if len(better) else current
