"""The museum's standing pages, and the page for an address that leads nowhere."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corridors.models import Page
from corridors.views import spots
from corridors.views.pages import page
from corridors.visit import visit_of

PRIVATE_PATHS = ("/admin/", "/api/", "/account/", "/gallery/", "/ticket/", "/search/?")


@require_safe
def standing(request: HttpRequest, kind: str) -> HttpResponse:
    own = visit_of(request).plan.pages.get(kind)
    if own is None and kind == Page.Kind.LEGAL:
        raise Http404
    return page(
        request,
        f"visit/{kind}.html",
        text=own.text if own else "",
        idle_days=settings.VISITOR_IDLE_DAYS,
        spot_days=spots.REMEMBERED_DAYS,
    )


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in PRIVATE_PATHS)]
    lines.append(f"Sitemap: {request.build_absolute_uri('/sitemap.xml')}\n")
    return HttpResponse("\n".join(lines), "text/plain; charset=utf-8")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return page(request, "404.html", 404)
