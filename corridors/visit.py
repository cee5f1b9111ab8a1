"""How the museum is hung for one visitor. Who is asking is `visitors.identity`'s business."""

import re
from functools import cached_property
from typing import NamedTuple

import numpy as np
from cachetools import FIFOCache
from django.utils import timezone
from django.utils.crypto import salted_hmac

from corridors import cache
from corridors.plan import FloorPlan
from corridors.room_walks import RoomWalk
from corridors.rooms import Rooms
from recommender.model.predictions import Predictions
from recommender.model.store import Model, load_model
from visitors.hints import NONE_GIVEN, OwnHints, hints_as_of
from visitors.models import Visitor
from visitors.ratings import ratings_as_of

_TOKEN = re.compile(r"(?P<version>[0-9a-f]{0,16})-(?P<revision>[0-9]{1,9})-[0-9a-f]{8}(?P<day>[0-9a-f]{5})?")


class WalkLapsed(Exception):
    """The walk is too old to replay, or is somebody else's."""


class VisitorState(NamedTuple):
    """Until their first answer everyone is the same newcomer, so a walk survives their becoming a visitor."""

    visitor: int | None = None
    revision: int = 0
    # The revision at which their picks or wish last changed, or 0.
    hints_revision: int = 0
    # The date's ordinal if they were here on an earlier day, or 0.
    day: int = 0


class Visit:
    """A floor plan, a taste model and a visitor's ratings and hints at one revision. An answer makes a new one.

    Its token, `VERSION-REVISION-DIGEST`, names the model and the revision, so any process can replay its walk and no
    row is stored. The digest is of the ratings and hints, and shows when they can no longer be read as they were.
    A returning visitor's token ends in the day.
    """

    def __init__(self, plan: FloorPlan, model: Model, state: VisitorState) -> None:
        self.plan, self.model, self._state = plan, model, state
        self.visitor, self.revision = visitor, revision = state.visitor, state.revision
        self.ratings = ratings_as_of(visitor, revision)
        self.hints = _hints(plan, visitor, state.hints_revision) if visitor and state.hints_revision else NONE_GIVEN
        self.predictions = Predictions(model, self.ratings, visitor, self.hints)
        self.results: cache.Cache = FIFOCache(20)  # See `cached_on_visit`.

    @cached_property
    def token(self) -> str:
        # Keyed, because visitors share addresses and a few ratings could be guessed from a plain hash.
        given = np.append(self.ratings.paintings * 8 + self.ratings.values, self.visitor or 0)  # A value is below 8.
        said = given.tobytes() + self.hints.as_bytes()
        digest = salted_hmac("corridors.walks", said, algorithm="sha256").hexdigest()[:8]
        # A model whose file is unreadable hangs the paintings as no model does.
        version, day = self.model.version if self.model.predictor else "", self._state.day
        return f"{version}-{self.revision}-{digest}{f'{day:05x}' if day else ''}"

    @cached_property
    def walk(self) -> RoomWalk:
        """The walk that begins now."""
        order = self.predictions.order()
        return RoomWalk(self.token, order, self.ratings, Rooms(self.predictions, order, self._state.day))

    def resume(self, token: str) -> RoomWalk:
        """A walk that the visitor began, now or earlier. Raises WalkLapsed."""
        return self.walk if token == self.token else _earlier_walk(self.plan, *self._named_in(token), token)

    def replay(self, token: str) -> "Visit":
        """Their visit when that walk began. Raises WalkLapsed."""
        return _replay(self.plan, *self._named_in(token), token)

    def _named_in(self, token: str) -> tuple[str, VisitorState]:
        parts = _TOKEN.fullmatch(token)
        if not parts or (revision := int(parts["revision"])) > self.revision:
            raise WalkLapsed
        hints_revision, day = min(revision, self._state.hints_revision), int(parts["day"] or "0", 16)
        return parts["version"], VisitorState(self.visitor if revision else None, revision, hints_revision, day)

    def rating_of(self, painting: int) -> int:
        """Their rating, or 0."""
        return int(self.ratings.of(np.array([painting]))[0])


def visit_for(plan: FloorPlan, model_version: str, visitor: Visitor | None) -> Visit:
    """The museum as it is hung now for any visitor, or for a newcomer."""
    state = VisitorState()
    if visitor and visitor.revision:
        day = timezone.localdate().toordinal() if visitor.last_visit_began else 0
        state = VisitorState(visitor.pk, visitor.revision, visitor.hints_revision, day)
    return _visit(plan, model_at(model_version), state)


model_at = cache.cached(cache.models)(load_model)


@cache.cached(cache.visits)
def _visit(plan: FloorPlan, model: Model, state: VisitorState) -> Visit:
    return Visit(plan, model, state)


@cache.cached(cache.hints)
def _hints(plan: FloorPlan, visitor: int, revision: int) -> OwnHints:
    """By floor plan too, since a painting's picks are deleted with it."""
    return hints_as_of(visitor, revision)


def _replay(plan: FloorPlan, version: str, state: VisitorState, token: str) -> Visit:
    try:
        visit = _visit(plan, model_at(version), state)
    except LookupError:
        raise WalkLapsed from None
    if visit.token != token:
        raise WalkLapsed
    return visit


@cache.cached(cache.walks)
def _earlier_walk(plan: FloorPlan, version: str, state: VisitorState, token: str) -> RoomWalk:
    """Kept apart from its visit, since a walk does not hold on to its model."""
    return _replay(plan, version, state, token).walk
