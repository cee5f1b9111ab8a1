"""Search by words, by a colour, or by both."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from corridors.directory import directory_of
from corridors.doors import doors_to
from corridors.middleware import visit_of
from corridors.recommendations import recommend
from corridors.search import search_colour, search_paintings
from corridors.views.listings import Listing
from corridors.views.pages import page, paginate
from corridors.views.pictures import grid
from museum.search import LONGEST_QUERY, clean_query

PAGE = 24
DOORS = 4
PALETTE = {
    "#b3312a": _("Red"),
    "#d9772e": _("Orange"),
    "#e0b93f": _("Yellow"),
    "#7d9447": _("Leaf green"),
    "#2f5a40": _("Forest green"),
    "#4f9c9a": _("Turquoise"),
    "#8db4d6": _("Sky blue"),
    "#2b4a8f": _("Deep blue"),
    "#7c62a0": _("Violet"),
    "#dfa1a6": _("Pink"),
    "#ede7d8": _("Ivory"),
    "#161514": _("Black"),
}


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    query = clean_query(request.GET.get("q", ""))
    colour = request.GET.get("colour", "").lower()
    colour = colour if re.fullmatch(r"#[0-9a-f]{6}", colour) else ""
    found = search_paintings(visit.plan, query) if query else []
    if colour:
        worded = set(found)
        found = [pk for pk in search_colour(visit, colour) if not query or pk in worded]
    page_obj = paginate(request, found, PAGE)
    directory = directory_of(visit.plan)
    if query or colour:
        named = [corridor for each in directory.values() for corridor in each.named(query) if page_obj.number == 1]
    else:
        named = directory["style"].largest + directory["artist"].largest
    named.sort(key=lambda corridor: -corridor.size)
    return page(
        request,
        "visit/search.html",
        query=query,
        longest=LONGEST_QUERY,
        colour=colour,
        palette=PALETTE,
        page_obj=page_obj,
        works=grid(visit.plan, recommend(visit, list(page_obj)), Listing.of("search", request.GET).query),
        doors=doors_to(visit, named[: DOORS if query else DOORS * 3], 1),
    )
