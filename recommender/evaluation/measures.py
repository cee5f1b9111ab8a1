"""The corridor paper's measures, and means with confidence intervals."""

import math
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Floats, Ints
from recommender.engine.ratings import LOWEST, NEUTRAL

# How often an interval may miss.
DOUBT = 0.05


class Estimate(TypedDict):
    """`margin` is half the width of the 95% interval."""

    mean: float
    margin: float
    text: str


class Comparison(TypedDict):
    """Some choices, measured on the same visitors.

    `margins[a][b]` is half the width of an interval for the difference between two means. The intervals hold for all
    pairs at once, 95 times in 100, so they still hold for a pair that is picked by looking at the means.
    """

    visitors: int
    means: dict[str, float]
    margins: dict[str, dict[str, float]]


def score_and_count(keys: Floats, truth: Floats, corridor: Ints, weights: Floats | None = None) -> Floats:
    """A visitor's score and count, averaged over corridors; NaN if they like nothing.

    They walk each corridor by falling key and leave at the first painting they rate below neutral.
    Score is the share of their liked ratings met by then, on the paper's scale of 0 to 10, and
    count is the share of their liked paintings. A corridor with nothing they like is left out.

    The last axis runs over paintings, or over corridors in `weights`. Any axes before it hold further walks.
    """
    keys, truth, corridor = np.broadcast_arrays(keys, truth, corridor)
    walks = keys.shape[:-1]
    shape = (*walks, int(corridor.max(initial=0)) + 1 if weights is None else weights.shape[-1])
    # Every corridor of every walk gets a number of its own.
    cell = corridor + shape[-1] * np.arange(math.prod(walks)).reshape(*walks, 1)
    order = np.argsort(-keys, kind="stable")
    truth, cell = np.take_along_axis(truth, order, -1).ravel(), np.take_along_axis(cell, order, -1).ravel()
    liked, step = truth >= NEUTRAL - 1e-6, np.arange(len(truth))
    leaves_at = np.full(math.prod(shape), len(truth))
    np.minimum.at(leaves_at, cell[~liked], step[~liked])
    met = step < leaves_at[cell]

    def average(value: Floats | float) -> Floats:
        reached, whole = (np.bincount(cell, value * part, len(leaves_at)).reshape(shape) for part in (met, liked))
        counted = (whole > 0) * (1 if weights is None else weights)
        with np.errstate(invalid="ignore"):
            return np.asarray((counted * reached / whole.clip(1e-9)).sum(axis=-1) / counted.sum(axis=-1))

    return np.stack([average(2.5 * (truth - LOWEST)), average(1)], axis=-1)


def per_visitor(visitors: ArrayLike, samples: ArrayLike) -> Floats:
    """Each visitor's mean. Repeats on one visitor are not independent, so intervals count visitors."""
    known = np.isfinite(samples)
    _, who = np.unique(np.asarray(visitors)[known], return_inverse=True)
    return np.bincount(who, np.asarray(samples)[known]) / np.bincount(who)


def estimate(samples: Floats, digits: int = 3) -> Estimate:
    """The mean of two or more independent samples, with Student's interval."""
    mean, margin = float(samples.mean()), _margin(samples, DOUBT)
    return {"mean": mean, "margin": margin, "text": f"{mean:.{digits}f} ± {margin:.{digits}f}"}


def compare(samples: dict[str, Floats], widened: float = 1) -> Comparison:
    """Each choice has a sample for each visitor. Differences are paired, with Bonferroni's correction."""
    doubt = DOUBT / math.comb(len(samples), 2)
    return {
        "visitors": len(next(iter(samples.values()))),
        "means": {name: float(own.mean()) for name, own in samples.items()},
        "margins": {
            name: {other: widened * _margin(own - samples[other], doubt) for other in samples if other != name}
            for name, own in samples.items()
        },
    }


def _margin(samples: Floats, doubt: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(len(samples) - 1, 1 - doubt / 2) * samples.std(ddof=1) / len(samples) ** 0.5)
