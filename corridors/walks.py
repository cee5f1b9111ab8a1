"""A walk is the museum's order held still: a model, and a visitor's ratings at one revision.

Its token names both, so any process can replay it and no row is stored. It ends in a digest of those ratings,
which shows when they can no longer be read as they were.
"""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from django.utils.crypto import salted_hmac

from corridors.plan import Corridor, FloorPlan
from recommender.model.predictions import Ids, Order, Predictions
from recommender.model.store import load_model
from visitors.models import Visitor
from visitors.ratings import ratings_as_of

T = TypeVar("T")

_TOKEN = re.compile(r"([0-9a-f]{0,16})-([0-9]{1,9})-[0-9a-f]{8}")
# A process remembers recent walks, up to about 50 MB of predictions.
PREDICTIONS_KEPT = 12_000_000
WALKS_KEPT = 500
MEMORIES_KEPT = 100

# A model's version, a visitor and their revision.
Key = tuple[str, int | None, int]


class WalkLapsed(Exception):
    """The walk is too old to replay, or is somebody else's."""


@dataclass(frozen=True)
class WalkPage:
    """Part of a corridor, in walking order."""

    paintings: list[int]
    # How many paintings of the corridor come before it, and after it.
    before: int
    beyond: int


class Walk:
    def __init__(self, token: str, order: Order | Predictions) -> None:
        self.token = token
        self.order = order
        self._memory: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, worked out once in this walk."""
        try:
            made: T = self._memory[key]
        except KeyError:
            if len(self._memory) >= MEMORIES_KEPT:
                self._memory.clear()
            made = self._memory[key] = make()
        return made

    def page(self, corridor: Corridor, count: int, *, after: int | None = None) -> WalkPage:
        """The `count` paintings that follow the painting `after`, which need not hang there any longer."""
        return self.remember((corridor, count, after), lambda: self._stretch(corridor, count, after))

    def _stretch(self, corridor: Corridor, count: int, after: int | None) -> WalkPage:
        places, place = self._places(corridor, after)
        start = int(np.count_nonzero(places <= place))
        return _cut(corridor, places, start, min(start + count, corridor.size))

    def page_before(self, corridor: Corridor, count: int, before: int) -> WalkPage:
        """The `count` paintings that lead up to the painting `before`."""
        places, place = self._places(corridor, before)
        stop = int(np.count_nonzero(places < place))
        return _cut(corridor, places, max(stop - count, 0), stop)

    def _places(self, corridor: Corridor, painting: int | None) -> tuple[Ids, int]:
        """Each painting's place in the corridor, and that of one more."""
        if order := corridor.curated:
            return np.array([order[pk] for pk in corridor.paintings.tolist()]), order.get(painting or 0, -1)
        place = -1 if painting is None else int(self.order.places(np.array([painting]))[0])
        return self.order.places(corridor.paintings), place


class PresentWalk(Walk):
    """The walk that would begin now. Predictions and reasons come from this one alone."""

    def __init__(self, token: str, predictions: Predictions) -> None:
        super().__init__(token, predictions)
        self.predictions = predictions


def _cut(corridor: Corridor, places: Ids, start: int, stop: int) -> WalkPage:
    """Sorts no further than the stretch reaches."""
    last = np.partition(places, stop - 1)[stop - 1] if stop else -1
    reached = np.flatnonzero(places <= last)
    chosen = reached[places[reached].argsort()[start:]]
    return WalkPage(corridor.paintings[chosen].tolist(), start, corridor.size - stop)


class _RecentWalks:
    def __init__(self, paintings: int) -> None:
        self._room = min(WALKS_KEPT, PREDICTIONS_KEPT // (paintings + 1) + 1)
        self._walks: OrderedDict[Key, Walk] = OrderedDict()
        self._version = ""
        self._lock = threading.Lock()

    def get(self, key: Key) -> Walk | None:
        with self._lock:
            if walk := self._walks.get(key):
                self._walks.move_to_end(key)
            return walk

    def add(self, key: Key, walk: Walk) -> None:
        with self._lock:
            if isinstance(walk, PresentWalk) and key[0] != self._version:
                # Present walks would keep the replaced model in memory.
                self._version = key[0]
                self._walks = OrderedDict(kept for kept in self._walks.items() if not isinstance(kept[1], PresentWalk))
            self._walks[key] = walk
            if len(self._walks) > self._room:
                self._walks.popitem(last=False)


# Walks are forgotten with their floor plan: after a restore, the same numbers may be another visitor's.
_recent: WeakKeyDictionary[FloorPlan, _RecentWalks] = WeakKeyDictionary()


def _recent_walks(plan: FloorPlan) -> _RecentWalks:
    return _recent.get(plan) or _recent.setdefault(plan, _RecentWalks(len(plan.hung)))


def begin_walk(plan: FloorPlan, visitor: Visitor | None, model_version: str) -> PresentWalk:
    recent, key = _recent_walks(plan), _key(visitor, model_version, visitor.revision if visitor else 0)
    walk = recent.get(key)
    if not isinstance(walk, PresentWalk):
        walk = PresentWalk(*_read(key))
        recent.add(key, walk)
    return walk


def resume_walk(plan: FloorPlan, visitor: Visitor | None, token: str) -> Walk:
    """Raises WalkLapsed."""
    recent, key = _recent_walks(plan), _key_in(visitor, token)
    walk = recent.get(key)
    if walk is None or walk.token != token:
        walk = Walk(token, replay(visitor, token).order)
        recent.add(key, walk)
    return walk


def replay(visitor: Visitor | None, token: str) -> Predictions:
    """What was expected of the visitor when that walk began. Raises WalkLapsed."""
    try:
        replayed, predictions = _read(_key_in(visitor, token))
    except LookupError:
        raise WalkLapsed from None
    if replayed != token:
        raise WalkLapsed
    return predictions


def _key(visitor: Visitor | None, version: str, revision: int) -> Key:
    # Until their first answer everyone is the same newcomer, so a walk survives their becoming a visitor.
    return version, visitor.pk if visitor and revision else None, revision


def _key_in(visitor: Visitor | None, token: str) -> Key:
    parts = _TOKEN.fullmatch(token)
    if not parts or int(parts[2]) > (visitor.revision if visitor else 0):
        raise WalkLapsed
    return _key(visitor, parts[1], int(parts[2]))


def _read(key: Key) -> tuple[str, Predictions]:
    """A walk's token and predictions, from the model and the ratings as they can be read now."""
    version, who, revision = key
    model, ratings = load_model(version), ratings_as_of(who, revision)
    # Keyed, because visitors share addresses and a few ratings could be guessed from a plain hash.
    given = np.append(ratings.paintings * 8 + ratings.values, who or 0).tobytes()
    digest = salted_hmac("corridors.walks", given, algorithm="sha256").hexdigest()[:8]
    # A model whose file is unreadable hangs the paintings as no model does.
    return f"{version if model.predictor else ''}-{revision}-{digest}", Predictions(model, ratings, who)
