"""What every page's view needs."""

from collections.abc import Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from corridors.visit import visit_of
from visitors.cookies import EARLIER_COOKIE
from visitors.rate_limits import network_of
from visitors.ratings import next_order

T = TypeVar("T")


def page(request: HttpRequest, template: str, status: int = 200, **context: object) -> HttpResponse:
    common = {"plan": visit_of(request).plan, "origin": origin_of(request)}
    return render(request, template, common | page_state(request, seen=status != 404) | context, status=status)


def page_state(request: HttpRequest, *, seen: bool = True) -> dict[str, str]:
    """Whose page this is, the order of an answer given on it, and the notice for a browser that was signed out.

    That notice lets the browser go on as a newcomer, if it is `seen`: what is not found may be only a picture.
    """
    visit = visit_of(request)
    earlier = bool(request.COOKIES.get(EARLIER_COOKIE))
    notice = render_to_string("visit/parts/signed_out.html", {"earlier": earlier}) if visit.signed_out else ""
    if notice and seen and not from_script(request):
        visit.become(None)
    return {
        "page_owner": visit.owner if visit.visitor else "",
        "page_order": str(next_order(visit.visitor)),
        "signed_out": notice,
    }


def origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def network_of_request(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def paginate(request: HttpRequest, items: Sequence[T], length: int) -> "Page[T]":
    return Paginator(items, length).get_page(request.GET.get("page"))


def number_in(text: str | None, *, digits: int = 9) -> int | None:
    """A whole number, such as a painting's id, from an address or a form."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) <= digits else None


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def refuse(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """A script shows the message in place; a plain form gets a page."""
    if from_script(request):
        return HttpResponse(message, "text/plain; charset=utf-8", status)
    return page(request, f"{status}.html", status, message=message)
