"""What every page's view needs."""

from collections.abc import Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from corridors.embedding.frames import engine_for
from corridors.middleware import identity_of, plan_of
from corridors.views.languages import alternates, language_query
from visitors.identity import EARLIER_COOKIE
from visitors.rate_limits import network_of
from visitors.ratings import next_order

T = TypeVar("T")


def page(request: HttpRequest, template: str, status: int = 200, **context: object) -> HttpResponse:
    common = {"plan": plan_of(request), "identity": identity_of(request)} | page_context(request, seen=status != 404)
    return render(request, template, common | context, status=status, using=engine_for(request))


def page_context(request: HttpRequest, *, seen: bool = True) -> dict[str, str]:
    """What base.html prints of the request: whose page it is, the order of an answer given on it, and any notice.

    The notice that a browser was signed out lets it go on as a newcomer, if the page is `seen`: what is not found
    may be only a picture.
    """
    identity, notice = identity_of(request), ""
    if identity.signed_out:
        notice = render_to_string("visit/parts/signed_out.html", {"earlier": request.COOKIES.get(EARLIER_COOKIE)})
        if seen and not from_script(request):
            identity.become(None)
    origin = f"{request.scheme}://{request.get_host()}"
    return {
        "origin": origin,
        "alternates": alternates(request, origin) if seen else "",
        "language_query": language_query(request),
        "page_owner": identity.owner if identity.visitor else "",
        "page_order": str(next_order(identity.visitor)),
        "signed_out": notice,
    }


def network_of_request(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def paginate(request: HttpRequest, items: Sequence[T], length: int) -> "Page[T]":
    return Paginator(items, length).get_page(request.GET.get("page"))


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"
