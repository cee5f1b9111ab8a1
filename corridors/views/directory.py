"""The directory's pages: an overview, and one for each kind of corridor."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corridors.directory import directory_of
from corridors.doors import doors_to
from corridors.middleware import visit_of
from corridors.views.pages import page, paginate
from museum.search.query import clean_query

PAGE = 60


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    if kind := request.GET.get("kind"):
        return section(request, kind)
    visit = visit_of(request)
    sections = [each for each in directory_of(visit.plan).values() if each.corridors]
    doors = doors_to(visit, [corridor for each in sections for corridor in each.largest])
    shown = [(each, [door for door in doors if door.corridor.kind is each.kind]) for each in sections]
    return page(request, "visit/directory.html", sections=sections, shown=shown)


@require_safe
def section(request: HttpRequest, kind: str) -> HttpResponse:
    visit = visit_of(request)
    directory = directory_of(visit.plan)
    if kind not in directory:
        raise Http404
    chosen, query, letter = directory[kind], clean_query(request.GET.get("q", "")), request.GET.get("letter", "")
    page_obj = paginate(request, chosen.named(query) if query else chosen.by_letter.get(letter, chosen.corridors), PAGE)
    return page(
        request,
        "visit/directory_section.html",
        sections=[each for each in directory.values() if each.corridors],
        section=chosen,
        query=query,
        letter=letter if letter in chosen.by_letter else "",
        page_obj=page_obj,
        doors=doors_to(visit, list(page_obj)),
    )
