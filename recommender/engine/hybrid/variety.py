"""Offsets to a corridor's order: barely rated paintings take turns near the front, and near duplicates move apart.

Offsets are measured in standard deviations of the visitor's predictions.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask, Stored, filled
from recommender.engine.content import Content
from recommender.engine.hybrid.prior import Prior
from recommender.engine.kernels import blend, unit_rows
from recommender.engine.ratings import FEW_RATERS

# One painting in this many is moved forward for a visitor, but a barely rated one for at most a quarter of them.
ONE_IN, MOST_OFTEN = 40, 0.25
# Pictures are near duplicates when their cosine, over these kernels, passes the threshold.
PICTURE_WEIGHTS, DUPLICATE_COSINE = {"colour": 0.25, "texture": 0.15, "embedding": 0.6}, 0.85
# A painting moves back one step for each better liked near duplicate.
STEP, MOST_STEPS = 0.2, 8
# Pictures are compared this many at a time.
BLOCK = 500


@dataclass(frozen=True)
class Variety(Stored):
    barely_rated: Mask
    # In its turn, a painting that the image model's guess holds back gains this many levels: twice what it lost.
    underrated: Floats
    duplicate_penalty: Floats

    @classmethod
    def fit(cls, prior: Prior, content: Content) -> "Variety":
        shuffled = np.random.default_rng(0).permutation(len(content))
        pictures = unit_rows(blend(content.kernels, PICTURE_WEIGHTS, len(content), 48))
        best_first = shuffled[np.argsort(-prior.expected[shuffled], kind="stable")]
        penalty = STEP * _earlier_duplicates(pictures, best_first).clip(max=MOST_STEPS)
        barely_rated, guess = prior.raters < FEW_RATERS, content.guessed
        guess_weight = max(float(guess @ (prior.expected - prior.museum_mean) / (guess @ guess + 1)), 0)
        underrated = barely_rated * 2 * guess_weight * (-guess).clip(0)
        return cls(barely_rated, underrated.astype(np.float32), penalty.astype(np.float32))

    @cached_property
    def _draws(self) -> tuple[Floats, Ints, Floats]:
        """Twice as many as paintings, of which each seed takes a window. Drawing afresh would take 0.1 ms at 50,000.

        They are: a number for each place that breaks ties, the places that move forward, and the step of each of those.
        """
        size, barely_rated = len(self.barely_rated), int(self.barely_rated.sum())
        random = np.random.default_rng(0).random(2 * size, np.float32)
        # Each painting has its own draw, so that rating some does not change which others are chosen.
        draws = (1 - random) / min(size / ONE_IN / max(barely_rated, 1), MOST_OFTEN)
        chosen = np.flatnonzero(draws < 1)
        # Where most are barely rated, many are near the front already and a small step will do.
        # Steps differ in length, so that the chosen do not come in a row.
        return 1e-3 * random, chosen, (2 - barely_rated / size) * (1.25 - draws[chosen])

    def sort_keys(self, predicted: Floats, seed: int) -> Floats:
        """The predictions with offsets. Ties, as on opening day, fall differently for each seed."""
        size = len(predicted)
        if not size:
            return predicted
        # Fibonacci hashing, so that consecutive seeds get distant windows.
        start = (int(seed) * 0x9E3779B97F4A7C15 % 2**64 >> 32) % size
        ties, places, steps = self._draws
        sample = predicted[:: size // 2000 + 1]
        sample = sample - sample.sum() / len(sample)
        deviation = max(float(sample.dot(sample) / len(sample)) ** 0.5, 1e-3)
        keys: Floats = self.duplicate_penalty * -deviation
        keys += predicted
        keys += ties[start : start + size]
        window = slice(*places.searchsorted((start, start + size)).tolist())
        chosen = places[window] - start
        keys[chosen] += deviation * steps[window] * self.barely_rated[chosen] + self.underrated[chosen]
        return keys


def _earlier_duplicates(pictures: Floats, order: Ints) -> Ints:
    """How many near duplicates come before each painting in `order`.

    Comparing all pairs is too slow for a large collection. So pictures are grouped by the nearest of a few of them,
    and each block of a group is compared with itself and with the group's first two blocks.
    """
    counts = np.zeros(len(pictures), np.intp)
    order = order[filled(pictures)[order]]
    if not len(order):
        return counts
    groups = (pictures[order] @ pictures[order[:: 2 * BLOCK]].T).argmax(axis=1)
    for group in np.unique(groups):
        members = order[groups == group]
        for start in range(0, len(members), BLOCK):
            block, earlier = members[start : start + BLOCK], members[: min(start, 2 * BLOCK)]
            counts[block] = np.tril(pictures[block] @ pictures[block].T > DUPLICATE_COSINE, -1).sum(axis=1)
            counts[block] += (pictures[block] @ pictures[earlier].T > DUPLICATE_COSINE).sum(axis=1)
    return counts
