"""The cookies by which a browser is known."""

from django.conf import settings
from django.http import HttpResponseBase

from visitors.tokens import digest_of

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


def owner_name(token: str) -> str:
    return digest_of(f"owner:{token}")[:16]


def set_cookie(response: HttpResponseBase, name: str, value: str, days: int) -> None:
    secure, hidden = settings.SESSION_COOKIE_SECURE, name not in (OWNER_COOKIE, EARLIER_OWNERS_COOKIE)
    response.set_cookie(name, value, days * 86400, secure=secure, httponly=hidden, samesite="Lax")
