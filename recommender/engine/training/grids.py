"""Grids of paintings in which a newcomer taps those they love.

A painting stands for those that are like it. Each place in a grid goes to the one that stands best for what no
painting shown so far does, so a grid has the collection's kinds of picture and not its oddities:

    gain = sum(weight[target] * max(covariance(candidate, target) - the best so far for that target, 0))
"""

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Floats, Ints, Mask, highest
from recommender.engine.leanings import tap_covariance
from recommender.engine.taste import Hints, Predictor

# Both are bounded, so that a grid costs the same in a museum of any size.
CANDIDATES, TARGETS = 256, 640
# Once the visitor has said something, this share of a grid follows it and the rest explores. For those places, a
# target that is expected to please one standard deviation more weighs exp(FAVOUR) times as much.
FOLLOWING, FAVOUR = 2 / 3, 0.5
MOST_DEVIATIONS = 4


def next_grid(
    predictor: Predictor, rated: ArrayLike, values: ArrayLike, hints: Hints, available: Mask, count: int, seed: int
) -> Ints:
    """Up to `count` available paintings that the visitor has not rated, picked or passed over."""
    rated, rng = np.asarray(rated, np.intp), np.random.default_rng(seed % 2**64)
    shown = np.concatenate([rated, hints.picked, hints.passed]).astype(np.intp)
    unseen = available.copy()
    unseen[shown] = False
    targets = rng.permutation(np.flatnonzero(unseen))
    following = round(FOLLOWING * count) if len(rated) or len(hints.picked) or len(hints.wished) else 0
    favour = np.ones(len(available), np.float32)
    if following and len(targets):
        favour = _favour(predictor.prior.predict(rated, predictor.posterior(rated, np.asarray(values), hints)))
        # A love can be too small a part of a large collection to turn up by chance.
        favourites = highest(favour[targets], CANDIDATES // 8)
        targets = np.concatenate([targets[favourites], np.delete(targets, favourites)])
    targets = targets[: max(TARGETS, count)]
    candidates = targets[: max(CANDIDATES, count)]

    vectors = predictor.likeness.vectors
    covariance = tap_covariance(vectors[candidates], vectors[targets])
    best = tap_covariance(vectors[shown], vectors[targets]).max(axis=0, initial=0)
    artists = predictor.prior.artist[candidates]
    # A candidate is crowded by each chosen painting of its artist, and the least crowded come first.
    crowding, chosen = np.zeros(len(candidates)), []
    for place in range(min(count, len(candidates))):
        gains = np.maximum(covariance - best, 0)
        gain = gains @ favour[targets] if place < following else gains.sum(axis=1)
        choice = int(np.where(crowding == crowding.min(), gain, -1).argmax())
        chosen.append(choice)
        best = np.maximum(best, covariance[choice])
        crowding += (artists == artists[choice]) & (artists > 0)
        crowding[choice] = np.inf
    return np.asarray(rng.permutation(candidates[chosen]))


def _favour(expected: Floats) -> Floats:
    deviations = (expected - expected.mean()) / max(expected.std(), 1e-3)
    return np.asarray(np.exp(FAVOUR * deviations.clip(max=MOST_DEVIATIONS)))
