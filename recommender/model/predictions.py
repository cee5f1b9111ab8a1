"""What one model expects of one visitor, by painting id."""

import weakref
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from recommender.engine.hanging import hanging_keys
from recommender.engine.predictors import Reason, Taste
from recommender.engine.ratings import NEUTRAL
from recommender.model.store import Model
from visitors.ratings import OwnRatings

__all__ = ["NEUTRAL", "Ids", "Order", "Predictions", "shuffled"]

Ids = NDArray[np.int64]
# By the visitor's own rating: the unrated come first, then the excellent, down to the terrible.
_SHELVES = np.array([0, 5, 4, 3, 2, 1], np.int32) << 28


@dataclass(frozen=True, eq=False)
class Order:
    """Where each painting hangs for one visitor. It keeps no model in memory."""

    ratings: OwnRatings
    position_by_id: NDArray[np.int32]
    ranks: NDArray[np.int32]

    def places(self, paintings: Ids) -> Ids:
        """A distinct number for each painting; the lowest hangs first, and rated paintings follow the unrated.

        It depends on no other painting, so a walk survives paintings coming and going.
        """
        positions = self.position_by_id.take(paintings, mode="clip")
        ranks = self.ranks.take(positions) | _SHELVES.take(self.ratings.of(paintings))
        return (ranks.astype(np.int64) << 32) | shuffled(paintings)


class Predictions:
    def __init__(self, model: Model, ratings: OwnRatings, visitor: int | None) -> None:
        self.model = model
        self.ratings = ratings
        self.visitor = visitor

    @cached_property
    def taste(self) -> Taste:
        if self.model.predictor is None:
            return Taste(np.zeros(0, np.float32), NEUTRAL)
        positions = self.model.positions(self.ratings.paintings)
        known = positions >= 0
        return self.model.predictor.taste(positions[known], self.ratings.values[known], self.model.row_of(self.visitor))

    def predicted(self, paintings: Ids) -> NDArray[np.float32]:
        # Position -1, of a painting newer than the model, finds the visitor's level.
        return np.append(self.taste.predicted, np.float32(self.taste.level)).take(self.model.positions(paintings))

    @property
    def order(self) -> Order:
        return Order(self.ratings, self.model.position_by_id, _ranks(weakref.ref(self)))

    def places(self, paintings: Ids) -> Ids:
        return self.order.places(paintings)

    def reasons(self, paintings: Ids) -> list[Reason]:
        """Why each is predicted as it is. A reason's `painting` is an id."""
        positions = self.model.positions(paintings)
        known = iter(self.taste.reasons(positions[positions >= 0]))
        reasons = [next(known) if position >= 0 else Reason("new", None) for position in positions.tolist()]
        ids = self.model.painting_ids
        return [r if r.painting is None else Reason(r.kind, int(ids[r.painting])) for r in reasons]


# Kept for the requests in progress only, which halves the memory of a remembered predictions.
# The key is weak, or it would keep the predictions's model in memory.
@lru_cache(maxsize=16)
def _ranks(key: weakref.ref[Predictions]) -> NDArray[np.int32]:
    """Hanging keys by position, as 28-bit whole numbers that fall as the key rises."""
    predictions = key()
    assert predictions is not None
    predictor, taste = predictions.model.predictor, predictions.taste
    keys = hanging_keys(predictor, taste, predictions.visitor or 0) if predictor else taste.predicted
    heights = np.append(keys, np.float32(taste.level)).clip(-8, 8) * 2**23
    return np.asarray(2**26 - heights.astype(np.int32))


def shuffled(paintings: Ids, seed: int = 0) -> NDArray[np.uint32]:
    """Distinct 32-bit numbers in no visible order, so that ties do not fall in catalogue order."""
    mixed = (paintings.astype(np.uint32) + np.uint32(seed * 0x85EBCA6B % 2**32)) * np.uint32(0x9E3779B1)
    return np.asarray((mixed ^ (mixed >> 15)) * np.uint32(0x2C1B3C6D))
