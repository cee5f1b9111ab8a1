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
from corridors.walks import PresentWalk, Walk, begin_walk, resume_walk
from museum.models import Museum
from visitors import ratings
from visitors.cookies import COOKIE, NEWCOMER_COOKIE, NEWCOMER_DAYS, OWNER_COOKIE, end_token, owner_name, set_cookie
from visitors.models import Rating, Visitor
from visitors.networks import admit_from
from visitors.tokens import digest_of, is_token, new_token

_FIELDS = ("id", "account_id", "seen_at", "revision", "model_version", "training_from", "last_order")
# The only query that most pages make.
_STATE = f"""
    SELECT (SELECT revision FROM museum_museum),
           (SELECT version FROM recommender_tastemodel ORDER BY id DESC LIMIT 1),
           EXISTS (SELECT 1 FROM visitors_endedtoken WHERE digest = %s),
           token.signed_in,
           {", ".join(f"visitor.{field}" for field in _FIELDS)}
    FROM (SELECT 1) AS always
    LEFT JOIN visitors_visitortoken AS token ON token.digest = %s
    LEFT JOIN visitors_visitor AS visitor ON visitor.id = token.visitor_id
"""


class Visit:
    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        scheme, _, bearer = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        self.by_bearer = scheme.lower() == "bearer"
        cookie = request.COOKIES.get(COOKIE, "")
        self.token: str = bearer.strip() if self.by_bearer else cookie or request.COOKIES.get(NEWCOMER_COOKIE, "")
        with connection.cursor() as cursor:
            cursor.execute(_STATE, [digest_of(self.token) if is_token(self.token) else ""] * 2)
            revision, version, ended, signed_in, *row = cursor.fetchone()
        self.plan = floor_plan(revision or Museum.load().revision)
        self.model_version: str = version or ""
        self.visitor = Visitor.from_db(connection.alias, _FIELDS, row) if row[0] else None
        # A device that used a ticket is the visitor too, but is not signed in to their account.
        self.signed_in = bool(signed_in)
        # The browser was a visitor and has not been told that it no longer is. Until then it cannot answer.
        self.signed_out = self.visitor is None and bool(cookie or ended)
        # A newcomer who missed the first reply gets the cookie with any other, unless the browser has moved on.
        self._cookie_changed = self.visitor is not None and not cookie and (request.method == "GET" or not ended)
        self._left_pages = False
        if self.visitor and self.visitor.seen_at < timezone.localdate():
            self._cookie_changed = True
            with suppress(DatabaseError):  # A full disk must not close the galleries.
                Visitor.objects.filter(pk=self.visitor.pk).update(seen_at=timezone.localdate())

    @cached_property
    def _arrival(self) -> str:
        return self.token if is_token(self.token) and not self.signed_out else new_token()

    @property
    def _own_token(self) -> str:
        return self.token if self.visitor else self._arrival

    @property
    def seed(self) -> int:
        """A number of their own, which a newcomer keeps on becoming a visitor."""
        return int(digest_of(self._own_token)[:8], 16)

    @property
    def owner(self) -> str:
        """Names whoever is using this browser, until another visitor does."""
        return owner_name(self._own_token)

    @cached_property
    def walk(self) -> PresentWalk:
        """The museum as it would be hung for them now."""
        return begin_walk(self.plan, self.visitor, self.model_version)

    def resume(self, walk: str) -> Walk:
        """The museum as it was hung when that walk began. Raises WalkLapsed."""
        return self.walk if walk == self.walk.token else resume_walk(self.plan, self.visitor, walk)

    def rating_of(self, painting: int) -> int:
        """Their present rating, or 0."""
        return int(self.walk.predictions.ratings.of(np.array([painting]))[0])

    def rate(
        self, painting: int, value: int, corridor: str = "", *, order: int | None = None, far_back: bool = False
    ) -> None:
        """`corridor` is where they met it: a slug, or `training`."""
        if corridor != Rating.TRAINING and corridor not in self.plan.corridors:
            corridor = ""
        predictions = self.walk.predictions
        predicted = float(predictions.predicted(np.array([painting]))[0]) if predictions.model.predictor else None
        visitor = self.answering()
        ratings.rate(visitor, painting, value, order=order, corridor=corridor, predicted=predicted, far_back=far_back)

    def withdraw(self, painting: int, *, order: int | None = None) -> None:
        # With an order it may have overtaken the rating that it withdraws, even a newcomer's first.
        if order or self.rating_of(painting):
            ratings.withdraw(self.answering(), painting, order=order)

    def skip(self, painting: int, *, order: int | None = None) -> None:
        ratings.skip(self.answering(), painting, order=order)

    def answering(self) -> Visitor:
        """The visitor, about to change their answers. A newcomer comes into being here."""
        if self.visitor is None:
            self.visitor, self.token = self.admit(self._arrival), self._arrival
            self.signed_out, self._cookie_changed = False, True
        self.visitor.model_version = self.model_version
        self.__dict__.pop("walk", None)
        return self.visitor

    def admit(self, token: str) -> Visitor:
        return admit_from(self._request.META.get("REMOTE_ADDR", ""), token, self.model_version)

    def become(self, visitor: Visitor | None, token: str = "") -> None:
        """Make this browser that visitor, or nobody. Its open pages and unconfirmed answers pass to no other."""
        self._left_pages = self.signed_out or self.visitor not in (None, visitor)
        if is_token(self.token) and self.token != token and not self.signed_out:
            end_token(self.token)
        self.visitor, self.token, self.signed_out, self._cookie_changed = visitor, token, False, True
        self.__dict__.pop("walk", None)
        self.__dict__.pop("_arrival", None)

    def finish(self, response: HttpResponseBase) -> None:
        response.headers.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ("Cookie", "Authorization"))
        if self._left_pages:
            # Back would show the former visitor's pages from the browser's caches, where no script is there to stop it.
            response["Clear-Site-Data"] = '"cache"'
        # A request that comes late with an ended token must leave alone the cookies that the browser has by now.
        if not self.by_bearer and not self.signed_out:
            self._set_cookies(response)

    def _set_cookies(self, response: HttpResponseBase) -> None:
        is_page = response.get("Content-Type", "").startswith("text/html")
        changed = self._cookie_changed or (is_page and self.token != self._own_token)
        days = settings.VISITOR_IDLE_DAYS if self.visitor else NEWCOMER_DAYS
        if changed:
            set_cookie(response, COOKIE if self.visitor else NEWCOMER_COOKIE, self._own_token, days)
        if self._cookie_changed:
            response.delete_cookie(NEWCOMER_COOKIE if self.visitor else COOKIE, samesite="Lax")
        if changed or (self.token == self._own_token and self._request.COOKIES.get(OWNER_COOKIE) != self.owner):
            set_cookie(response, OWNER_COOKIE, self.owner, days)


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
