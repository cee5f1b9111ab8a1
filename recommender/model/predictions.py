"""What one model expects of one visitor, by painting id."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from recommender.engine.taste import NO_HINTS, Hints, Taste
from recommender.model.store import Model
from visitors.hints import NONE_GIVEN, OwnHints
from visitors.ratings import OwnRatings

Ids = NDArray[np.int64]
# By the visitor's own rating, from none to 5: the unrated come first, then the excellent, down to the terrible.
# The steps are wider than any two keys lie apart.
_BEHIND = np.array([0.0, 500, 400, 300, 200, 100])


@dataclass(frozen=True, eq=False)
class TasteOrder:
    """Where each painting hangs for one visitor. It keeps no model in memory."""

    ratings: OwnRatings
    position_by_id: NDArray[np.int32]
    # By position in the model. Higher hangs first, and the last is for paintings newer than the model.
    keys: NDArray[np.float32]

    def places(self, paintings: Ids) -> NDArray[np.float64]:
        keys = self.keys.take(self.position_by_id.take(paintings, mode="clip"))
        return np.asarray(_BEHIND.take(self.ratings.of(paintings)) - keys)


@dataclass(eq=False)
class Predictions:
    model: Model
    ratings: OwnRatings
    visitor: int | None
    hints: OwnHints = NONE_GIVEN

    @cached_property
    def taste(self) -> Taste:
        if self.model.predictor is None:
            return Taste(np.zeros(0, np.float32))
        positions = self.model.positions(self.ratings.paintings)
        known = positions >= 0
        row, hints = self.model.row_of(self.visitor), by_position(self.hints, self.model)
        return self.model.predictor.taste(positions[known], self.ratings.values[known], row, hints)

    def predicted(self, paintings: Ids) -> NDArray[np.float32]:
        """A painting that is newer than the model gets the visitor's level."""
        taste, positions = self.taste, self.model.positions(paintings)
        known = taste.on_scale(taste.scores.take(positions)) if len(taste.scores) else 0
        return np.where(positions >= 0, known, np.float32(taste.level))

    def order(self) -> TasteOrder:
        keys = np.append(self.taste.sort_keys(self.visitor or 0), np.float32(self.taste.level))
        return TasteOrder(self.ratings, self.model.position_by_id, keys)


def by_position(hints: OwnHints, model: Model) -> Hints:
    """As the engine takes them. The rows of its `wished` are those of `hints.wished`, in order."""
    if not hints or not len(model.painting_ids):
        return NO_HINTS
    picked, passed = model.positions(hints.picked), model.positions(hints.passed)
    wished = np.zeros((len(hints.wished), len(model.painting_ids)), np.float32)
    for row, thing in zip(wished, hints.wished, strict=True):
        strengths = thing.strengths(model.painting_ids)
        row[:] = (strengths - strengths.mean()) * (-1 if thing.avoided else 1)
    return Hints(picked[picked >= 0], passed[passed >= 0], wished)


def shuffled(paintings: Ids, seed: int = 0) -> NDArray[np.uint32]:
    """Distinct 32-bit numbers in no visible order, so that ties do not fall in catalogue order."""
    mixed = (paintings.astype(np.uint32) + np.uint32(seed * 0x85EBCA6B % 2**32)) * np.uint32(0x9E3779B1)
    return np.asarray((mixed ^ (mixed >> 15)) * np.uint32(0x2C1B3C6D))
