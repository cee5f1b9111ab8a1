"""How the museum is hung for one visitor. Who is asking is `visitors.identity`'s business."""

import re
from functools import cached_property

import numpy as np
from cachetools import FIFOCache
from django.utils.crypto import salted_hmac

from corridors import cache
from corridors.plan import FloorPlan
from corridors.walks import Walk
from recommender.model.predictions import Predictions
from recommender.model.store import Model, load_model
from visitors.hints import NONE_GIVEN, OwnHints, hints_as_of
from visitors.models import Visitor
from visitors.ratings import ratings_as_of

_TOKEN = re.compile(r"(?P<version>[0-9a-f]{0,16})-(?P<revision>[0-9]{1,9})-[0-9a-f]{8}")


class WalkLapsed(Exception):
    """The walk is too old to replay, or is somebody else's."""


class Visit:
    """A floor plan, a taste model and a visitor's ratings and hints at one revision. An answer makes a new one.

    Its token, `VERSION-REVISION-DIGEST`, names the model and the revision, so any process can replay its walk and no
    row is stored. The digest is of the ratings and hints, and shows when they can no longer be read as they were.
    """

    def __init__(self, plan: FloorPlan, model: Model, visitor: int | None, revision: int, hints_revision: int) -> None:
        self.plan, self.model, self.visitor, self.revision = plan, model, visitor, revision
        self.ratings = ratings_as_of(visitor, revision)
        self._hints_revision = hints_revision
        self.hints = _hints(plan, visitor, hints_revision) if visitor and hints_revision else NONE_GIVEN
        self.predictions = Predictions(model, self.ratings, visitor, self.hints)
        self.results: cache.Cache = FIFOCache(20)  # See `cached_on_visit`.

    @cached_property
    def token(self) -> str:
        # Keyed, because visitors share addresses and a few ratings could be guessed from a plain hash.
        given = np.append(self.ratings.paintings * 8 + self.ratings.values, self.visitor or 0)  # A value is below 8.
        said = given.tobytes() + self.hints.as_bytes()
        digest = salted_hmac("corridors.walks", said, algorithm="sha256").hexdigest()[:8]
        # A model whose file is unreadable hangs the paintings as no model does.
        return f"{self.model.version if self.model.predictor else ''}-{self.revision}-{digest}"

    @cached_property
    def walk(self) -> Walk:
        """The walk that begins now."""
        return Walk(self.token, self.predictions.order(), self.ratings)

    def resume(self, token: str) -> Walk:
        """A walk that the visitor began, now or earlier. Raises WalkLapsed."""
        return self.walk if token == self.token else _earlier_walk(self.plan, *self._named_in(token), token)

    def replay(self, token: str) -> "Visit":
        """Their visit when that walk began. Raises WalkLapsed."""
        return _replay(self.plan, *self._named_in(token), token)

    def _named_in(self, token: str) -> tuple[str, int | None, int, int]:
        parts = _TOKEN.fullmatch(token)
        if not parts or (revision := int(parts["revision"])) > self.revision:
            raise WalkLapsed
        return parts["version"], self.visitor if revision else None, revision, min(revision, self._hints_revision)

    def rating_of(self, painting: int) -> int:
        """Their rating, or 0."""
        return int(self.ratings.of(np.array([painting]))[0])


def visit_for(plan: FloorPlan, model_version: str, visitor: Visitor | None) -> Visit:
    """The museum as it is hung now for any visitor, or for a newcomer."""
    # Until their first answer everyone is the same newcomer, so a walk survives their becoming a visitor.
    if visitor is None or not visitor.revision:
        return _visit(plan, model_at(model_version), None, 0, 0)
    return _visit(plan, model_at(model_version), visitor.pk, visitor.revision, visitor.hints_revision)


model_at = cache.cached(cache.models)(load_model)


@cache.cached(cache.visits)
def _visit(plan: FloorPlan, model: Model, visitor: int | None, revision: int, hints_revision: int) -> Visit:
    return Visit(plan, model, visitor, revision, hints_revision)


@cache.cached(cache.hints)
def _hints(plan: FloorPlan, visitor: int, revision: int) -> OwnHints:
    """By floor plan too, since a painting's picks are deleted with it."""
    return hints_as_of(visitor, revision)


def _replay(
    plan: FloorPlan, version: str, visitor: int | None, revision: int, hints_revision: int, token: str
) -> Visit:
    try:
        visit = _visit(plan, model_at(version), visitor, revision, hints_revision)
    except LookupError:
        raise WalkLapsed from None
    if visit.token != token:
        raise WalkLapsed
    return visit


@cache.cached(cache.walks)
def _earlier_walk(
    plan: FloorPlan, version: str, visitor: int | None, revision: int, hints_revision: int, token: str
) -> Walk:
    """Kept apart from its visit, since a walk does not hold on to its model."""
    return _replay(plan, version, visitor, revision, hints_revision, token).walk
