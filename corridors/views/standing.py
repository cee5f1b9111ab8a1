"""The museum's standing pages, and the page for an address that leads nowhere."""

import re

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from corridors.models import Page
from corridors.views import spots
from corridors.views.pages import page
from corridors.visit import visit_of
from museum.models import Museum

PRIVATE_PATHS = ("/admin/", "/api/", "/account/", "/gallery/", "/ticket/", "/search/?")
# In the curator's plain text, a short paragraph that is no sentence and no address is a heading.
_HEADING = re.compile(r"[^\n.:@!]{1,60}")


def default_text(kind: str, museum: Museum) -> str:
    """What a page says until the curator writes their own. Only they can write a legal notice."""
    if kind == Page.Kind.LEGAL:
        return ""
    facts = {"museum": museum, "idle_days": settings.VISITOR_IDLE_DAYS, "spot_days": spots.REMEMBERED_DAYS}
    return render_to_string(f"visit/{kind}.txt", facts).strip()


@require_safe
def standing(request: HttpRequest, kind: str) -> HttpResponse:
    plan = visit_of(request).plan
    text = plan.pages[kind].text if kind in plan.pages else default_text(kind, plan.museum)
    if not text:
        raise Http404
    passages = re.split(r"\n\s*\n", text.strip().replace("\r", ""))
    marked = [(passage, bool(_HEADING.fullmatch(passage)) and passage != passages[-1]) for passage in passages]
    return page(request, f"visit/{kind}.html", kind=kind, passages=marked)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in PRIVATE_PATHS)]
    lines.append(f"Sitemap: {request.build_absolute_uri('/sitemap.xml')}\n")
    return HttpResponse("\n".join(lines), "text/plain; charset=utf-8")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": _("The API has no such route.")}, status=404)
    return page(request, "404.html", 404)
