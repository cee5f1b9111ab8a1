"""The corridor paper's measures, and means with confidence intervals."""

from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.ratings import LOWEST, NEUTRAL


class Estimate(TypedDict):
    """`margin` is half the width of the 95% interval."""

    mean: float
    margin: float
    text: str


def score_and_count(keys: Floats, truth: Floats, corridor: Ints, weights: Floats | None = None) -> Floats:
    """One visitor's score and count, averaged over corridors; NaN if they like nothing.

    They walk each corridor by falling key and leave at the first painting they rate below neutral.
    Score is the share of their liked ratings met by then, on the paper's scale of 0 to 10, and
    count is the share of their liked paintings. A corridor with nothing they like is left out.
    """
    order = np.lexsort((-keys, corridor))
    truth, corridor = truth[order], corridor[order]
    liked = truth >= NEUTRAL - 1e-6
    dislikes = np.cumsum(~liked)
    before_corridor: Ints = (dislikes - ~liked)[np.searchsorted(corridor, corridor)]
    met: Mask = dislikes == before_corridor
    counted = np.unique(corridor[liked])
    if not len(counted):
        return np.full(2, np.nan)
    shares = [
        np.bincount(corridor, value * met)[counted] / np.bincount(corridor, value * liked)[counted]
        for value in (2.5 * (truth - LOWEST), 1)
    ]
    return np.asarray(np.average(shares, axis=1, weights=None if weights is None else weights[counted]))


def per_visitor(visitors: ArrayLike, samples: ArrayLike) -> Floats:
    """Each visitor's mean. Repeats on one visitor are not independent, so intervals count visitors."""
    known = np.isfinite(samples)
    _, who = np.unique(np.asarray(visitors)[known], return_inverse=True)
    return np.bincount(who, np.asarray(samples)[known]) / np.bincount(who)


def estimate(samples: Floats, digits: int = 3) -> Estimate:
    """The mean of two or more independent samples, with Student's interval."""
    from scipy.special import stdtrit

    mean = float(samples.mean())
    margin = float(stdtrit(len(samples) - 1, 0.975) * samples.std(ddof=1) / len(samples) ** 0.5)
    return {"mean": mean, "margin": margin, "text": f"{mean:.{digits}f} ± {margin:.{digits}f}"}
