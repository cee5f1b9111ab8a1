"""The `informed` selector: ask whatever would teach the most about this visitor.

That is the papers' variance and decorrelation in one step. Given the answers so far, a candidate's gain is the
variance that its answer would remove from a sample of target paintings:

    gain = sum(covariance(candidate, target) ** 2) / variance(candidate)
"""

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Ints, Mask
from recommender.engine.taste import NO_HINTS, Hints, Predictor

# Both are bounded, so that a question costs the same in a museum of any size.
CANDIDATES, TARGETS = 256, 256
# Learning a visitor's level does not reorder a corridor, so it counts for only this much.
LEVEL_WEIGHT = 0.75
# A target expected to be rated one level higher matters exp(this) times as much. Where picks or wishes raise it, the
# questions stay nearer to what the visitor has said that they love.
FAVOURITE_WEIGHT, LEANING_WEIGHT = 0.25, 1.5
# Near-equal questions fall differently for each visitor, so that the answers cover more paintings.
JITTER = 0.03


def next_informed(
    predictor: Predictor, rated: ArrayLike, values: ArrayLike, available: Mask, seed: int, hints: Hints = NO_HINTS
) -> int | None:
    """The available, unrated painting to ask about next, or None when there is none."""
    prior, rated = predictor.prior, np.asarray(rated, np.intp)
    rng = np.random.default_rng(seed % 2**64)
    unasked = available.copy()
    unasked[rated] = False
    candidates = _candidates(prior.most_informative, _unseen(unasked, hints) if hints else unasked, rng)
    if not len(candidates):
        return None
    sample = slice(None, None, len(available) // (TARGETS + 1) + 1)
    targets = prior.loadings[sample]
    posterior = predictor.posterior(rated, np.asarray(values), hints)
    favour = FAVOURITE_WEIGHT * (prior.expected[sample] + targets @ posterior.weights)
    if posterior.leaning is not None:
        favour += LEANING_WEIGHT * posterior.leaning[sample]
    targets = (targets - (1 - LEVEL_WEIGHT) * targets.mean(axis=0)) * np.exp(favour / 2)[:, None]

    loadings = prior.loadings[candidates]
    with_weights = loadings @ prior.weight_covariance(rated)
    variance = np.einsum("ij,ij->i", with_weights, loadings)
    variance += prior.noise[candidates] + prior.artist_variances[prior.artist[candidates]]
    gain = np.einsum("ij,ij->i", with_weights @ (targets.T @ targets), with_weights) / variance
    return int(candidates[(gain * (1 + JITTER * rng.random(len(gain)))).argmax()])


def _unseen(unasked: Mask, hints: Hints) -> Mask:
    """Without those that a grid has shown, unless nothing else is left."""
    unseen = unasked.copy()
    unseen[hints.picked] = unseen[hints.passed] = False
    return unseen if unseen.any() else unasked


def _candidates(most_informative: Ints, unasked: Mask, rng: np.random.Generator) -> Ints:
    """Half are the best first questions, and half are drawn from the rest of the collection."""
    ranked = most_informative[unasked.take(most_informative)]
    if len(ranked) <= CANDIDATES:
        return ranked
    half = CANDIDATES // 2
    return np.concatenate([ranked[:half], ranked[rng.integers(half, len(ranked), half)]])
