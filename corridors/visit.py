"""One request's view of the museum: who is asking, the floor plan and the model."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

import numpy as np
from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from corridors.plan import floor_plan
from corridors.walks import Walk, begin_walk, resume_walk
from museum.models import Museum
from recommender import ratings
from recommender.models import Rating, Visitor
from recommender.networks import admit_from
from recommender.visitors import digest_of, is_token, new_token

COOKIE = "visitor"
# The token a newcomer will get at their first rating. Having it early makes two racing tabs one visitor.
ARRIVAL_COOKIE = "arrival"

_FIELDS = ("id", "account_id", "seen_at", "revision", "model_version", "training_from")
# The only query that most pages make.
_STATE = f"""
    SELECT (SELECT revision FROM museum_museum),
           (SELECT version FROM recommender_tastemodel ORDER BY id DESC LIMIT 1),
           token.signed_in,
           {", ".join(f"visitor.{field}" for field in _FIELDS)}
    FROM (SELECT 1) AS always
    LEFT JOIN recommender_visitortoken AS token ON token.digest = %s
    LEFT JOIN recommender_visitor AS visitor ON visitor.id = token.visitor_id
"""


class Visit:
    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        scheme, _, bearer = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        self.by_bearer = scheme.lower() == "bearer"
        self.token: str = bearer.strip() if self.by_bearer else request.COOKIES.get(COOKIE, "")
        self._cookie_changed = False
        with connection.cursor() as cursor:
            cursor.execute(_STATE, [digest_of(self.token) if is_token(self.token) else ""])
            revision, version, signed_in, *row = cursor.fetchone()
        self.plan = floor_plan(revision or Museum.load().revision)
        self.model_version: str = version or ""
        self.visitor = Visitor.from_db(connection.alias, _FIELDS, row) if row[0] else None
        # A device that used a ticket is the visitor too, but is not signed in to their account.
        self.signed_in = bool(signed_in)
        if self.visitor and self.visitor.seen_at < timezone.localdate():
            self._cookie_changed = True
            with suppress(DatabaseError):  # A full disk must not close the galleries.
                Visitor.objects.filter(pk=self.visitor.pk).update(seen_at=timezone.localdate())

    @cached_property
    def _arrival(self) -> str:
        arrival = self._request.COOKIES.get(ARRIVAL_COOKIE, "")
        return arrival if is_token(arrival) else new_token()

    @property
    def seed(self) -> int:
        """A number of their own, which a newcomer keeps on becoming a visitor."""
        return int(digest_of(self.token if self.visitor else self._arrival)[:8], 16)

    @cached_property
    def walk(self) -> Walk:
        """The museum as it would be hung for them now."""
        return begin_walk(self.plan, self.visitor, self.model_version)

    def resume(self, walk: str) -> Walk:
        """The museum as it was hung when that walk began. Raises WalkLapsed."""
        return self.walk if walk == self.walk.token else resume_walk(self.plan, self.visitor, walk)

    def rate(self, painting: int, value: int, corridor: str = "") -> None:
        """`corridor` is where they met it: a slug, or `training`."""
        if corridor != Rating.TRAINING and corridor not in self.plan.corridors:
            corridor = ""
        outlook = self.walk.outlook
        predicted = float(outlook.predicted(np.array([painting]))[0]) if outlook.model.predictor else None
        ratings.rate(self.answering(), painting, value, corridor=corridor, predicted=predicted)

    def withdraw(self, painting: int) -> None:
        if self.visitor:
            ratings.withdraw(self.answering(), painting)

    def skip(self, painting: int) -> None:
        ratings.skip(self.answering(), painting)

    def answering(self) -> Visitor:
        """The visitor, about to change their answers. A newcomer comes into being here."""
        if self.visitor is None:
            self.become(self.admit(self._arrival), self._arrival)
        assert self.visitor is not None
        self.visitor.model_version = self.model_version
        self.__dict__.pop("walk", None)
        return self.visitor

    def admit(self, token: str) -> Visitor:
        return admit_from(self._request.META.get("REMOTE_ADDR", ""), token, self.model_version)

    def become(self, visitor: Visitor | None, token: str = "") -> None:
        """Make this browser that visitor, or nobody."""
        self.visitor, self.token, self._cookie_changed = visitor, token, True
        self.__dict__.pop("walk", None)

    def finish(self, response: HttpResponseBase) -> None:
        response.headers.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ("Cookie", "Authorization"))
        if self.by_bearer:
            return
        arrived = ARRIVAL_COOKIE in self._request.COOKIES
        if self.visitor is None:
            if self._cookie_changed:
                response.delete_cookie(COOKIE, samesite="Lax")
            if self._cookie_changed or (not arrived and response.get("Content-Type", "").startswith("text/html")):
                _set_cookie(response, ARRIVAL_COOKIE, new_token() if self._cookie_changed else self._arrival, None)
        elif self._cookie_changed:
            _set_cookie(response, COOKIE, self.token, settings.VISITOR_IDLE_DAYS * 86400)
            response.delete_cookie(ARRIVAL_COOKIE, samesite="Lax")


def _set_cookie(response: HttpResponseBase, name: str, token: str, max_age: int | None) -> None:
    response.set_cookie(name, token, max_age, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")


def visit_of(request: HttpRequest) -> Visit:
    """Asking for it marks the response as personal."""
    if "visit" not in request.__dict__:
        request.__dict__["visit"] = Visit(request)
    visit: Visit = request.__dict__["visit"]
    return visit


View = Callable[[HttpRequest], HttpResponseBase]


def visit_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if visit := request.__dict__.get("visit"):
            visit.finish(response)
        return response

    return middleware
