"""What one model expects of one visitor, by painting id."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from recommender.engine.hanging import hanging_keys
from recommender.engine.predictors import Reason, Taste
from recommender.published import Model
from recommender.ratings import OwnRatings

NEUTRAL = 3.0
Ids = NDArray[np.int64]


class Outlook:
    def __init__(self, model: Model, ratings: OwnRatings, visitor: int | None, seed: int) -> None:
        self.model = model
        self.ratings = ratings
        self.seed = seed
        self._visitor = visitor
        positions = model.positions(ratings.paintings)
        self.rated = positions[positions >= 0]
        self.values = ratings.values[positions >= 0].astype(np.float32)

    @cached_property
    def _taste(self) -> Taste | None:
        if self.model.predictor is None:
            return None
        return self.model.predictor.taste(self.rated, self.values, self.model.row_of(self._visitor))

    def _by_position(self, known: NDArray[np.float32] | None) -> NDArray[np.float32]:
        """With the visitor's level at the end, where position -1 finds it."""
        if self._taste is None or known is None:
            return np.array([NEUTRAL], np.float32)
        return np.append(known, np.float32(self._taste.level))

    @cached_property
    def _predicted(self) -> NDArray[np.float32]:
        return self._by_position(self._taste and self._taste.predicted)

    @cached_property
    def _keys(self) -> NDArray[np.float32]:
        predictor = self.model.predictor
        return self._by_position(predictor and self._taste and hanging_keys(predictor, self._taste, self.seed))

    def predicted(self, paintings: Ids) -> NDArray[np.float32]:
        return self._predicted[self.model.positions(paintings)]

    def places(self, paintings: Ids) -> Ids:
        """A distinct number for each painting; the lowest hangs first, and rated paintings follow the unrated.

        It depends on no other painting, so a walk survives paintings coming and going.
        """
        own = self.ratings.of(paintings)
        keys = self._keys[self.model.positions(paintings)]
        shelf = np.where(own > 0, 6 - own, 0)
        height = ((8 - np.clip(keys, -8, 8).astype(np.float64)) * 2**23).astype(np.int64)
        return (shelf << 60) | (height << 32) | shuffled(paintings)

    def reasons(self, paintings: Ids) -> list[Reason]:
        """Why each is predicted as it is. A reason's `painting` is an id."""
        positions = self.model.positions(paintings)
        known = iter(self._taste.reasons(positions[positions >= 0]) if self._taste else [])
        reasons = [next(known) if position >= 0 else Reason("new", None) for position in positions.tolist()]
        ids = self.model.painting_ids
        return [r if r.painting is None else Reason(r.kind, int(ids[r.painting])) for r in reasons]


def shuffled(paintings: Ids, seed: int = 0) -> Ids:
    """Distinct 32-bit numbers in no visible order, so that ties do not fall in catalogue order."""
    mixed = (paintings.astype(np.uint32) + np.uint32(seed * 0x85EBCA6B % 2**32)) * np.uint32(0x9E3779B1)
    return ((mixed ^ (mixed >> 15)) * np.uint32(0x2C1B3C6D)).astype(np.int64)
