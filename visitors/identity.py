"""Who is asking: the visitor behind a request's cookie or bearer token, and the cookies that its response sets."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from visitors.models import EndedToken, Visitor, VisitorToken
from visitors.networks import admit_from
from visitors.tokens import digest_of, end_token, is_token, new_token

COOKIE = "visitor"
# The token a newcomer will get at their first rating. Having it early makes two racing tabs one visitor, and so too
# a newcomer whose first replies are lost. It outlasts the browser's session, as their unconfirmed answers do.
NEWCOMER_COOKIE = "arrival"
NEWCOMER_DAYS = 30
# Scripts read it, to tell whether a page or an unconfirmed answer is the present visitor's. It opens nothing.
OWNER_COOKIE = "owner"
# The tokens of the galleries put aside, the latest first. Scripts read their owners, to keep their unconfirmed answers.
EARLIER_COOKIE = "earlier"
EARLIER_OWNERS_COOKIE = "earlier_owners"
_FIELDS = (
    "id",
    "account_id",
    "seen_at",
    "last_visit_began",
    "revision",
    "hints_revision",
    "model_version",
    "training_from",
    "last_order",
)
# The only query that most pages make. The ORM would need three, and 0.5 ms, which misses the corridor page's target.
_QUERY = f"""
    SELECT EXISTS (SELECT 1 FROM {EndedToken._meta.db_table} WHERE digest = %s), token.signed_in,
           {", ".join(f"visitor.{field}" for field in _FIELDS)}, {{also}}
    FROM (SELECT 1) AS always
    LEFT JOIN {VisitorToken._meta.db_table} AS token ON token.digest = %s
    LEFT JOIN {Visitor._meta.db_table} AS visitor ON visitor.id = token.visitor_id
"""


def owner_name(token: str) -> str:
    return digest_of(f"owner:{token}")[:16]


def set_cookie(response: HttpResponseBase, name: str, value: str, days: int) -> None:
    secure, hidden = settings.SESSION_COOKIE_SECURE, name not in (OWNER_COOKIE, EARLIER_OWNERS_COOKIE)
    response.set_cookie(name, value, days * 86400, secure=secure, httponly=hidden, samesite="Lax")


class Identity:
    """A newcomer has a token but no `visitor`. Nothing is stored until their first answer."""

    def __init__(self, request: HttpRequest, also: str = "NULL") -> None:
        """`also` is SQL for further columns that the caller needs. Their values are left in `self.also`."""
        self._request = request
        scheme, _, bearer = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        self.by_bearer = scheme.lower() == "bearer"
        cookie = request.COOKIES.get(COOKIE, "")
        self.token: str = bearer.strip() if self.by_bearer else cookie or request.COOKIES.get(NEWCOMER_COOKIE, "")
        with connection.cursor() as cursor:
            cursor.execute(_QUERY.format(also=also), [digest_of(self.token) if is_token(self.token) else ""] * 2)
            ended, signed_in, *row = cursor.fetchone()
        self.visitor = Visitor.from_db(connection.alias, _FIELDS, row[: len(_FIELDS)]) if row[0] else None
        self.also = row[len(_FIELDS) :]
        # A device that used a ticket is the visitor too, but is not signed in to their account.
        self.signed_in = bool(signed_in)
        # The browser was a visitor and has not been told that it no longer is. Until then it cannot answer.
        self.signed_out = self.visitor is None and bool(cookie or ended)
        # A newcomer who missed the first reply gets the cookie with any other, unless the browser has moved on.
        self._cookie_changed = self.visitor is not None and not cookie and (request.method == "GET" or not ended)
        self._visitor_changed = False

    def note_return(self) -> None:
        """On their first request of a day, which also renews their cookie."""
        if self.visitor and self.visitor.seen_at < timezone.localdate():
            self._cookie_changed = True
            with suppress(DatabaseError):  # A full disk must not close the galleries.
                self.visitor.note_return()

    @cached_property
    def _newcomers_token(self) -> str:
        return self.token if is_token(self.token) and not self.signed_out else new_token()

    @property
    def _own_token(self) -> str:
        return self.token if self.visitor else self._newcomers_token

    @property
    def seed(self) -> int:
        """A number of their own, which a newcomer keeps on becoming a visitor."""
        return int(digest_of(self._own_token)[:8], 16)

    @property
    def owner(self) -> str:
        """Names whoever is using this browser, until another visitor does."""
        return owner_name(self._own_token)

    @property
    def last_visit(self) -> datetime | None:
        """When their visit of an earlier day began, if they have been here before today."""
        began = self.visitor.last_visit_began if self.visitor else None
        # Read without the ORM, SQLite's has no zone.
        return began and began.replace(tzinfo=began.tzinfo or UTC)

    @property
    def account(self) -> User | None:
        """The one that this device is signed in to."""
        return self.visitor.account if self.visitor and self.signed_in else None

    @property
    def managed_visitor(self) -> Visitor | None:
        """The visitor, unless they have an account that this device is not signed in to."""
        return self.visitor if self.visitor and (self.signed_in or self.visitor.account_id is None) else None

    def ensure_visitor(self) -> Visitor:
        """A newcomer comes into being here. Raises TooFast."""
        if self.visitor is None:
            self.visitor, self.token = self.admit(self._newcomers_token), self._newcomers_token
            self.signed_out, self._cookie_changed = False, True
        return self.visitor

    def admit(self, token: str, model_version: str = "") -> Visitor:
        """That token's visitor, created if need be as one of this request's network."""
        return admit_from(self._request.META.get("REMOTE_ADDR", ""), token, model_version)

    def become(self, visitor: Visitor | None, token: str = "") -> None:
        """Make this browser that visitor, or nobody. Its open pages and unconfirmed answers pass to no other."""
        self._visitor_changed = self.signed_out or self.visitor not in (None, visitor)
        if is_token(self.token) and self.token != token and not self.signed_out:
            end_token(self.token)
        self.visitor, self.token, self.signed_out, self._cookie_changed = visitor, token, False, True
        self.__dict__.pop("_newcomers_token", None)

    def mark_personal(self, response: HttpResponseBase) -> None:
        """Keeps the response out of shared caches, and sets the cookies that have changed."""
        response.headers.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ("Cookie", "Authorization"))
        if self._visitor_changed:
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
