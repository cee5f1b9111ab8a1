"""The About, privacy and legal pages, and robots.txt."""

import re

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from corridors.middleware import languages_of, plan_of
from corridors.models import Page
from corridors.views import positions
from corridors.views.pages import page
from museum.models import Museum

PRIVATE_PAGES = (
    "/account/",
    "/gallery/",
    "/ticket/",
    "/search/?",
    "/search/suggestions/",
    "/corridors/search-",
    "/corridors/since-",
)
# A short line that is no sentence. One with a figure or a comma is likelier an address or a telephone number.
_HEADING = re.compile(r"(?:\d{1,2}[.)] )?[^\n.,:@!\d]{1,60}")


def default_text(kind: str, museum: Museum) -> str:
    """What a page says until the curator writes their own. Only they can write a legal notice."""
    if kind == Page.Kind.LEGAL:
        return ""
    facts = {"museum": museum, "idle_days": settings.VISITOR_IDLE_DAYS, "position_days": positions.REMEMBERED_DAYS}
    return render_to_string(f"visit/{kind}.txt", facts).strip()


@require_safe
def text_page(request: HttpRequest, kind: str) -> HttpResponse:
    plan = plan_of(request)
    text = (kind in plan.pages and plan.translated(plan.pages[kind]).text) or default_text(kind, plan.museum)
    if not text:
        raise Http404
    return page(request, f"visit/{kind}.html", kind=kind, text=text, passages=_passages(text))


def _passages(text: str) -> list[tuple[str, bool]]:
    """The paragraphs, each with whether it is a heading. A short line among short lines is part of an address."""
    passages = [passage.strip() for passage in re.split(r"\n\s*\n", text.strip().replace("\r", ""))]
    prose = [passage.endswith((".", "!", "。")) or "\n" in passage or len(passage) > 60 for passage in passages]
    marked: list[tuple[str, bool]] = []
    for n, passage in enumerate(passages[:-1]):
        opens = n == 0 or prose[n - 1] or (prose[n + 1] and not marked[-1][1])
        marked.append((passage, opens and bool(_HEADING.fullmatch(passage))))
    return [*marked, (passages[-1], False)]


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    languages = languages_of(request)
    pages = [languages.prefix(code) + path for code in languages.offered for path in PRIVATE_PAGES]
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in ("/admin/", "/api/", *pages))]
    lines.append(f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}\n")
    return HttpResponse("\n".join(lines), "text/plain; charset=utf-8")
