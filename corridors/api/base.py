"""What every route shares: finding the visitor, and refusing clearly."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.security import APIKeyCookie, HttpBearer

from corridors.visit import Visit, visit_of
from corridors.walks import WalkLapsed
from museum.models import Painting
from visitors.cookies import COOKIE, NEWCOMER_COOKIE
from visitors.models import Visitor
from visitors.rate_limits import TooFast

api = NinjaAPI(
    title="Enfilade",
    version="1",
    description="Browse a museum that rehangs itself for each visitor. Reading needs no visitor; rating needs one.",
    urls_namespace="api",
)


class VisitorToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Visit:
        return reader(request)


class VisitorCookie(APIKeyCookie):
    """A browser's visitor, or the newcomer it is about to become. Ninja checks the CSRF token."""

    param_name = COOKIE

    def __call__(self, request: HttpRequest) -> object:
        known = COOKIE in request.COOKIES or NEWCOMER_COOKIE in request.COOKIES
        return super().__call__(request) if known else None

    def authenticate(self, request: HttpRequest, key: str | None) -> Visit:
        if visit_of(request).signed_out:
            raise Visitor.DoesNotExist
        return reader(request)


AS_VISITOR = [VisitorToken(), VisitorCookie()]
# For the OpenAPI document: routes that take a visitor but do without.
VISITOR_OPTIONAL: dict[str, Any] = {"security": [{}, {"VisitorToken": []}, {"VisitorCookie": []}]}


def reader(request: HttpRequest) -> Visit:
    visit = visit_of(request)
    if visit.by_bearer and visit.visitor is None:
        raise Visitor.DoesNotExist
    return visit


def hung_painting(visit: Visit, pk: int) -> Painting:
    for painting in visit.plan.paintings([pk]):
        return painting
    raise Painting.DoesNotExist


def _refuse(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    return api.create_response(request, {"detail": detail}, status=status)


@api.exception_handler(Visitor.DoesNotExist)
def _unknown_visitor(request: HttpRequest, error: object) -> HttpResponse:
    return _refuse(request, 401, _("This token belongs to no visitor. POST /visitors gives a new one."))


@api.exception_handler(Painting.DoesNotExist)
def _unknown_painting(request: HttpRequest, error: object) -> HttpResponse:
    return _refuse(request, 404, _("No such painting hangs here."))


@api.exception_handler(WalkLapsed)
def _lapsed(request: HttpRequest, error: object) -> HttpResponse:
    return _refuse(request, 410, _("This cursor is too old, or another visitor's. Start the list again."))


@api.exception_handler(TooFast)
def _too_fast(request: HttpRequest, error: TooFast | type[TooFast]) -> HttpResponse:
    assert isinstance(error, TooFast)
    response = _refuse(request, 429, str(error))
    response["Retry-After"] = error.retry_after
    return response
