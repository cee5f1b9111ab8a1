"""Grids of paintings in which a newcomer taps those they love."""

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Ints, Mask
from recommender.engine.taste import Hints, Predictor

CANDIDATES = 512


def next_grid(
    predictor: Predictor, rated: ArrayLike, values: ArrayLike, hints: Hints, available: Mask, count: int, seed: int
) -> Ints:
    """Up to `count` available paintings that the visitor has not rated, picked or passed over."""
    prior, rng = predictor.prior, np.random.default_rng(seed % 2**64)
    unseen = available.copy()
    unseen[np.r_[np.asarray(rated, np.intp), hints.picked, hints.passed].astype(np.intp)] = False
    candidates = rng.permutation(np.flatnonzero(unseen))[:CANDIDATES]
    worth = predictor.taste(rated, values, hints=hints).predicted[candidates]
    vectors, likeness, chosen = prior.vectors[candidates], np.zeros(len(candidates)), []
    for _ in range(min(count, len(candidates))):
        chosen.append(int((worth - 3 * likeness).argmax()))
        likeness = np.maximum(likeness, vectors @ vectors[chosen[-1]])
        likeness[chosen[-1]] = np.inf
    return np.asarray(candidates[chosen])
