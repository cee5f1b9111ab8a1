"""Room for barely rated paintings, and space between near-identical ones."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.engine.arrays import Floats, Ints, Stored, filled
from recommender.engine.content import Content
from recommender.engine.hybrid.prior import Prior
from recommender.engine.kernels import blend, content_kernels, unit_rows
from recommender.engine.ratings import FEW_RATERS

# One painting in this many is moved forward for a visitor, but a barely rated one for at most a quarter of them.
ONE_IN, MOST_OFTEN = 40, 0.25
# Pictures whose cosine passes this are twins. Offsets are in deviations of the visitor's predictions.
TWINS, TWIN_STEP, MOST_STEPS = 0.85, 0.2, 8
PICTURE = {"colour": 0.25, "texture": 0.15, "embedding": 0.6}
BUCKET = 500


@dataclass(frozen=True)
class Variety(Stored):
    """`duplicate_penalty` grows with the number of better liked twins."""

    barely_rated: Ints
    duplicate_penalty: Floats

    @classmethod
    def fit(cls, prior: Prior, content: Content) -> "Variety":
        shuffled = np.random.default_rng(0).permutation(len(content))
        pictures = unit_rows(blend(content_kernels(content), PICTURE, len(content), 48))
        best_first = shuffled[np.argsort(-prior.expected[shuffled], kind="stable")]
        duplicate_penalty = TWIN_STEP * _earlier_duplicates(pictures, best_first).clip(max=MOST_STEPS)
        return cls(np.flatnonzero(prior.raters < FEW_RATERS), duplicate_penalty.astype(np.float32))

    @cached_property
    def _dice(self) -> Floats:
        return np.random.default_rng(0).random(2 * len(self.duplicate_penalty), np.float32)

    def sort_keys(self, predicted: Floats, seed: int) -> Floats:
        """The predictions with offsets. Ties, as on opening day, fall differently for each seed."""
        size, waiting = len(predicted), len(self.barely_rated)
        if not size:
            return predicted
        turn = (int(seed) * 0x9E3779B97F4A7C15 % 2**64) >> 32
        deviation = max(float(predicted[:: size // 2000 + 1].std()), 1e-3)
        dice = self._dice[turn % size :][:size]
        keys: Floats = predicted - deviation * self.duplicate_penalty + 1e-3 * dice
        if waiting:
            # Each painting has its own lot, so that rating some does not draw the others again.
            lots = (1 - dice[self.barely_rated]) / min(size / ONE_IN / waiting, MOST_OFTEN)
            # Where most are barely rated, many are near the front already and a small step will do.
            # Steps differ in length, so that the chosen do not hang in a row.
            won = np.flatnonzero(lots < 1)
            keys[self.barely_rated[won]] += deviation * (2 - waiting / size) * (1.25 - lots[won])
        return keys


def _earlier_duplicates(pictures: Floats, order: Ints) -> Ints:
    """How many twins come before each painting in `order`, sought among those nearest the same landmark."""
    counts = np.zeros(len(pictures), np.intp)
    order = order[filled(pictures)[order]]
    if not len(order):
        return counts
    bucket = (pictures[order] @ pictures[order[:: 2 * BUCKET]].T).argmax(axis=1)
    for label in np.unique(bucket):
        members = order[bucket == label]
        for start in range(0, len(members), BUCKET):
            block = pictures[members[start : start + BUCKET]]
            earlier = pictures[members[: min(start, 2 * BUCKET)]]
            within = np.tril(block @ block.T > TWINS, -1).sum(axis=1)
            counts[members[start : start + BUCKET]] = within + (block @ earlier.T > TWINS).sum(axis=1)
    return counts
