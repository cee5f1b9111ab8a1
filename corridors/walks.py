"""A walk is an order held still, so that a visitor who rates as they go meets every painting once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from recommender.model.predictions import Ids, shuffled
from visitors.ratings import OwnRatings

if TYPE_CHECKING:
    from corridors.kinds import Corridor


class Order(Protocol):
    """Anything that can put paintings in order: a visitor's taste, or a curator's list."""

    def places(self, paintings: Ids) -> NDArray[Any]:
        """A number for each painting, which depends on no other painting. The lowest hangs first."""


class FixedOrder:
    """The order of a list. A painting that is not in it comes before them all."""

    def __init__(self, paintings: Sequence[int]) -> None:
        self._places = {pk: place for place, pk in enumerate(paintings)}

    def places(self, paintings: Ids) -> NDArray[Any]:
        return np.array([self._places.get(pk, -1) for pk in paintings.tolist()])


@dataclass(frozen=True)
class WalkPage:
    """Some paintings of a corridor, in walking order, and how many come before and after them."""

    paintings: list[int]
    before: int
    beyond: int


@dataclass(frozen=True, eq=False)
class Walk:
    """A page begins after a painting, not at an offset. So paintings may come and go, that one included."""

    # Names it in addresses and cursors.
    token: str
    order: Order
    # What the visitor had rated when it began.
    ratings: OwnRatings

    def page(self, corridor: "Corridor", count: int, after: int | None = None) -> WalkPage:
        order, ids = corridor.order or self.order, corridor.paintings
        start = 0 if after is None else count_before(order, ids, after) + int(after in ids)
        return _page(order, ids, start, min(start + count, len(ids)))

    def page_before(self, corridor: "Corridor", count: int, before: int) -> WalkPage:
        order, ids = corridor.order or self.order, corridor.paintings
        stop = count_before(order, ids, before)
        return _page(order, ids, max(stop - count, 0), stop)

    def page_start(self, corridor: "Corridor", count: int, painting: int) -> int | None:
        """The painting that ends the page before this one's, so that a position always lies on the same page."""
        behind = self.page_before(corridor, count, painting)
        position = behind.before + len(behind.paintings)
        return behind.paintings[-1 - position % count] if position >= count else None


def count_before(order: Order, paintings: Ids, painting: int) -> int:
    """How many of the paintings hang before that one. Ties fall in a fixed shuffle, here and in `first_of`."""
    places, own = order.places(paintings), np.array([painting])
    place = order.places(own)[0]
    return int((places < place).sum() + (shuffled(paintings[places == place]) < shuffled(own)).sum())


def first_of(order: Order, paintings: Ids, count: int) -> Ids:
    """The first so many, in order. Only they are sorted: a corridor may hold 50,000."""
    places = order.places(paintings)
    if count < len(paintings):
        near = places <= np.partition(places, count)[count]
        paintings, places = paintings[near], places[near]
    return paintings[np.lexsort((shuffled(paintings), places))[:count]]


def _page(order: Order, paintings: Ids, start: int, stop: int) -> WalkPage:
    return WalkPage(first_of(order, paintings, stop)[start:].tolist(), start, len(paintings) - stop)
