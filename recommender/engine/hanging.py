"""The order of paintings in a corridor, and of corridors in the lobby."""

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Floats
from recommender.engine.hybrid.predictor import Hybrid
from recommender.engine.ratings import NEUTRAL
from recommender.engine.taste import Predictor, Taste

# A corridor's mean starts from this many ratings at the visitor's overall mean.
CORRIDOR_SHRINKAGE = 2.0
# A corridor with this many paintings left to see has half its full weight.
HALF_WORTH = 3.0


def hanging_keys(predictor: Predictor, taste: Taste, seed: int) -> Floats:
    """A key for each painting, whichever corridor it is met in. Higher hangs first."""
    if isinstance(predictor, Hybrid):
        return predictor.variety.keys(taste.predicted, seed)
    return taste.predicted


def popular_weights(
    sums: ArrayLike, counts: ArrayLike, mean: float = NEUTRAL, unseen: ArrayLike | None = None
) -> Floats:
    """The chance that a visitor picks each corridor: the paper's popular weighting.

    `sums` and `counts` are of the visitor's ratings in each corridor, and `mean` is of all their
    ratings. A corridor one level better is e times as likely. The lobby also passes `unseen`, how
    many paintings each has left to see: a corridor with none weighs nothing.
    """
    excess = np.asarray(sums, np.float64) - mean * np.asarray(counts)
    weights = np.exp(excess / (np.asarray(counts) + CORRIDOR_SHRINKAGE))
    if unseen is not None:
        weights *= np.asarray(unseen) / (np.asarray(unseen) + HALF_WORTH)
    return np.asarray(weights / (weights.sum() or 1))
