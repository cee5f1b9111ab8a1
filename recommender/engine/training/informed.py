"""The `informed` selector: ask whatever would teach the most about this visitor.

That is the papers' variance and decorrelation in one step: a painting scores by how much its
answer would reduce the prior's variance over the collection, given the answers so far.
"""

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Ints, Mask
from recommender.engine.taste import Predictor

# Both the questions with_fakes and the paintings they are with_fakes for are bounded samples.
CANDIDATES, TARGETS = 256, 256
# Learning a visitor's level does not reorder a corridor, so it counts for less.
LEVEL_WORTH = 0.75
# A target expected to be rated one level higher matters exp(this) times as much.
FAVOUR = 0.25
# Near-equal questions fall differently for each visitor, so that the answers cover more paintings.
JITTER = 0.03


def next_informed(predictor: Predictor, rated: ArrayLike, values: ArrayLike, available: Mask, seed: int) -> int | None:
    """The available, unrated painting to ask about next, or None when there is none."""
    prior, rated = predictor.prior, np.asarray(rated, np.intp)
    draw = np.random.default_rng(seed % 2**64)
    candidates = _candidates(prior.most_informative, available, rated, draw)
    if not len(candidates):
        return None
    seen, asked = prior.loadings[rated], prior.loadings[candidates]
    weighted = prior.divide_by_noise(rated, seen)
    covariance = np.linalg.inv(weighted.T @ seen + np.eye(seen.shape[1], dtype=np.float32))
    weights = covariance @ (prior.surprise(rated, np.asarray(values)) @ weighted)

    sample = slice(None, None, len(available) // (TARGETS + 1) + 1)
    targets = prior.loadings[sample]
    interest = np.exp(FAVOUR / 2 * (prior.expected[sample] + targets @ weights.astype(np.float32)))
    targets = (targets - (1 - LEVEL_WORTH) * targets.mean(axis=0)) * interest[:, None]

    moved = asked @ covariance
    variance = np.einsum("ij,ij->i", moved, asked) + prior.noise[candidates]
    variance += prior.artist_variance * (prior.artist[candidates] > 0)
    gain = np.einsum("ij,ij->i", moved @ (targets.T @ targets), moved) / variance
    return int(candidates[(gain * (1 + JITTER * draw.random(len(gain)))).argmax()])


def _candidates(most_informative: Ints, available: Mask, rated: Ints, draw: np.random.Generator) -> Ints:
    """Half are the best first questions, and half are drawn from the rest of the collection."""
    unasked = available.copy()
    unasked[rated] = False
    ranked = most_informative[unasked[most_informative]]
    if len(ranked) <= CANDIDATES:
        return ranked
    half = CANDIDATES // 2
    return np.concatenate([ranked[:half], ranked[draw.integers(half, len(ranked), half)]])
