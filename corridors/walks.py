"""A walk is the museum's order held still: a model, and a visitor's ratings at one revision.

Its token names both, so any process can replay it and no row is stored.
"""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from corridors.plan import Corridor, FloorPlan
from recommender.models import Visitor
from recommender.outlook import Ids, Outlook
from recommender.published import held_model
from recommender.ratings import ratings_as_of

T = TypeVar("T")

_TOKEN = re.compile(r"([0-9a-f]{0,16})-([0-9]{1,9})")
# A process remembers recent walks, up to about 50 MB of predictions.
PREDICTIONS_KEPT = 12_000_000
WALKS_KEPT = 500
MEMORIES_KEPT = 100

# Walks are forgotten with their floor plan: after a restore, the same numbers may be another visitor's.
_walks: WeakKeyDictionary[FloorPlan, OrderedDict[tuple[str, int | None, int], "Walk"]] = WeakKeyDictionary()
_remembering = threading.Lock()


class WalkLapsed(Exception):
    """The walk is too old to replay, or is somebody else's."""


@dataclass(frozen=True)
class Stretch:
    """Part of a corridor, in walking order."""

    paintings: list[int]
    # How many paintings of the corridor come before it, and after it.
    before: int
    beyond: int


class Walk:
    def __init__(self, token: str, outlook: Outlook) -> None:
        self.token = token
        self.outlook = outlook
        self._memory: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, worked out once in this walk."""
        if (made := self._memory.get(key)) is None:
            if len(self._memory) >= MEMORIES_KEPT:
                self._memory.clear()
            made = self._memory[key] = make()
        return made

    def stretch(self, corridor: Corridor, count: int, *, after: int | None = None) -> Stretch:
        """The `count` paintings that follow the painting `after`, which need not hang there any longer."""
        return self.remember((corridor, count, after), lambda: self._stretch(corridor, count, after))

    def _stretch(self, corridor: Corridor, count: int, after: int | None) -> Stretch:
        places, place = self._places(corridor, after)
        start = int(np.count_nonzero(places <= place))
        return _cut(corridor, places, start, min(start + count, corridor.size))

    def stretch_before(self, corridor: Corridor, count: int, before: int) -> Stretch:
        """The `count` paintings that lead up to the painting `before`."""
        places, place = self._places(corridor, before)
        stop = int(np.count_nonzero(places < place))
        return _cut(corridor, places, max(stop - count, 0), stop)

    def _places(self, corridor: Corridor, painting: int | None) -> tuple[Ids, int]:
        """Each painting's place in the corridor, and that of one more."""
        if order := corridor.curated:
            return np.array([order[pk] for pk in corridor.paintings.tolist()]), order.get(painting or 0, -1)
        place = -1 if painting is None else int(self.outlook.places(np.array([painting]))[0])
        return self.outlook.places(corridor.paintings), place


PresentWalk = Walk


def _cut(corridor: Corridor, places: Ids, start: int, stop: int) -> Stretch:
    """Sorts no further than the stretch reaches."""
    last = np.partition(places, stop - 1)[stop - 1] if stop else -1
    reached = np.flatnonzero(places <= last)
    chosen = reached[places[reached].argsort()[start:]]
    return Stretch(corridor.paintings[chosen].tolist(), start, corridor.size - stop)


def begin_walk(plan: FloorPlan, visitor: Visitor | None, model_version: str) -> Walk:
    return _walk(plan, visitor, model_version, visitor.revision if visitor else 0)


def resume_walk(plan: FloorPlan, visitor: Visitor | None, token: str) -> Walk:
    parts = _TOKEN.fullmatch(token)
    if not parts or int(parts[2]) > (visitor.revision if visitor else 0):
        raise WalkLapsed
    try:
        return _walk(plan, visitor, parts[1], int(parts[2]))
    except LookupError:
        raise WalkLapsed from None


def _walk(plan: FloorPlan, visitor: Visitor | None, version: str, revision: int) -> Walk:
    # Until their first answer everyone is the same newcomer, so a walk survives their becoming a visitor.
    who = visitor.pk if visitor and revision else None
    key = (version, who, revision)
    recent = _walks.setdefault(plan, OrderedDict())
    walk = recent.get(key)
    if walk is None:
        walk = Walk(f"{version}-{revision}", Outlook(held_model(version), ratings_as_of(who, revision), who))
    room = min(WALKS_KEPT, PREDICTIONS_KEPT // (len(walk.outlook.model.painting_ids) + 1) + 1)
    with _remembering:
        recent[key] = walk
        recent.move_to_end(key)
        while len(recent) > room:
            recent.popitem(last=False)
    return walk
