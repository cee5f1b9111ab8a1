"""What every route shares: finding the visitor, and refusing clearly."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.security import APIKeyCookie, HttpBearer

from corridors.middleware import identity_of, plan_of, visit_of
from corridors.views.errors import error_response
from corridors.visit import Visit, WalkLapsed
from museum.models import Painting
from visitors.identity import COOKIE, NEWCOMER_COOKIE, Identity
from visitors.models import Visitor
from visitors.rate_limits import TooFast

api = NinjaAPI(
    title="Enfilade",
    version="1",
    description="Browse a museum that rehangs itself for each visitor. Reading needs no visitor; rating needs one.",
    urls_namespace="api",
)


class VisitorToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Identity:
        return known_identity(request)


class VisitorCookie(APIKeyCookie):
    """A browser's visitor, or the newcomer it is about to become. Ninja checks the CSRF token."""

    param_name = COOKIE

    def __call__(self, request: HttpRequest) -> object:
        known = COOKIE in request.COOKIES or NEWCOMER_COOKIE in request.COOKIES
        return super().__call__(request) if known else None

    def authenticate(self, request: HttpRequest, key: str | None) -> Identity:
        if identity_of(request).signed_out:
            raise Visitor.DoesNotExist
        return known_identity(request)


AS_VISITOR = [VisitorToken(), VisitorCookie()]
# For the OpenAPI document: routes that take a visitor but do without.
VISITOR_OPTIONAL: dict[str, Any] = {"security": [{}, {"VisitorToken": []}, {"VisitorCookie": []}]}


def known_identity(request: HttpRequest) -> Identity:
    """Reading needs no token, but one that is given must be a visitor's."""
    identity = identity_of(request)
    if identity.by_bearer and identity.visitor is None:
        raise Visitor.DoesNotExist
    return identity


def readers_visit(request: HttpRequest) -> Visit:
    known_identity(request)
    return visit_of(request)


def hung_painting(request: HttpRequest, pk: int) -> Painting:
    if not plan_of(request).hangs(pk):
        raise Painting.DoesNotExist
    return published_painting(request, pk)


def published_painting(request: HttpRequest, pk: int) -> Painting:
    for painting in plan_of(request).records([pk]):
        return painting
    raise Painting.DoesNotExist


@api.exception_handler(Visitor.DoesNotExist)
def _unknown_visitor(request: HttpRequest, error: object) -> HttpResponse:
    return error_response(request, 401, _("This token belongs to no visitor. POST /visitors gives a new one."))


@api.exception_handler(Painting.DoesNotExist)
def _unknown_painting(request: HttpRequest, error: object) -> HttpResponse:
    return error_response(request, 404, _("No such painting hangs here."))


@api.exception_handler(WalkLapsed)
def _lapsed(request: HttpRequest, error: object) -> HttpResponse:
    return error_response(request, 410, _("This cursor is too old, or another visitor's. Start the list again."))


@api.exception_handler(TooFast)
def _too_fast(request: HttpRequest, error: Any) -> HttpResponse:
    return error_response(request, 429, str(error), retry_after=error.retry_after)
