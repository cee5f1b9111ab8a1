"""The `informed` selector: ask whatever would teach the most about this visitor.

That is the papers' variance and decorrelation in one step. Given the answers so far, a candidate's gain is the
variance that its answer would remove from a sample of target paintings:

    gain = sum(covariance(candidate, target) ** 2) / variance(candidate)
"""

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.taste import NO_HINTS, Hints, Predictor

# Both are bounded, so that a question costs the same in a museum of any size.
CANDIDATES, TARGETS = 256, 256
# Learning a visitor's level does not reorder a corridor, so it counts for only this much.
LEVEL_WEIGHT = 0.75
# A target expected to be rated one level higher matters exp(this) times as much.
FAVOURITE_WEIGHT = 0.25
# Near-equal questions fall differently for each visitor, so that the answers cover more paintings.
JITTER = 0.03


def next_informed(
    predictor: Predictor, rated: ArrayLike, values: ArrayLike, available: Mask, seed: int, hints: Hints = NO_HINTS
) -> int | None:
    """The available, unrated painting to ask about next, or None when there is none."""
    prior, rated = predictor.prior, np.asarray(rated, np.intp)
    rng = np.random.default_rng(seed % 2**64)
    candidates = _candidates(prior.most_informative, available, rated, rng)
    if not len(candidates):
        return None
    sample = slice(None, None, len(available) // (TARGETS + 1) + 1)
    targets = prior.loadings[sample]
    expected: Floats = prior.expected[sample] + targets @ prior.posterior(rated, np.asarray(values)).weights
    if hints:
        expected = predictor.taste(rated, values, hints=hints).predicted[sample]
    targets = (targets - (1 - LEVEL_WEIGHT) * targets.mean(axis=0)) * np.exp(FAVOURITE_WEIGHT / 2 * expected)[:, None]

    loadings = prior.loadings[candidates]
    with_weights = loadings @ prior.weight_covariance(rated)
    variance = np.einsum("ij,ij->i", with_weights, loadings)
    variance += prior.noise[candidates] + prior.artist_variances[prior.artist[candidates]]
    gain = np.einsum("ij,ij->i", with_weights @ (targets.T @ targets), with_weights) / variance
    return int(candidates[(gain * (1 + JITTER * rng.random(len(gain)))).argmax()])


def _candidates(most_informative: Ints, available: Mask, rated: Ints, rng: np.random.Generator) -> Ints:
    """Half are the best first questions, and half are drawn from the rest of the collection."""
    unasked = available.copy()
    unasked[rated] = False
    ranked = most_informative[unasked.take(most_informative)]
    if len(ranked) <= CANDIDATES:
        return ranked
    half = CANDIDATES // 2
    return np.concatenate([ranked[:half], ranked[rng.integers(half, len(ranked), half)]])
