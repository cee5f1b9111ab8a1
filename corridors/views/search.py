"""The search page, and its suggestions."""

from typing import Any
from urllib.parse import parse_qs, urlsplit

import numpy as np
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from corridors.directory import directory_of
from corridors.doors import doors_to
from corridors.middleware import plan_of, visit_of
from corridors.recommendations import recommend
from corridors.search.address import Search
from corridors.search.admission import turn_to_search
from corridors.search.colours import PALETTE
from corridors.search.corridor import SEARCHES
from corridors.search.counting import count_search
from corridors.search.results import Results
from corridors.search.suggestions import suggest
from corridors.views.listings import Listing
from corridors.views.pages import page, paginate
from corridors.views.pictures import grid
from corridors.views.search_filters import filter_menus
from museum.search.query import LONGEST_QUERY

PAGE = 24
DOORS = 4


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    if not (asked := Search.named_in(request.GET)):
        visit = visit_of(request)
        directory = directory_of(visit.plan)
        largest = sorted(directory["style"].largest + directory["artist"].largest, key=lambda each: -each.size)
        doors = doors_to(visit, largest[: DOORS * 3], 1)
        return page(request, "visit/search.html", longest=LONGEST_QUERY, palette=PALETTE, doors=doors)
    with turn_to_search():
        results = Results(visit_of(request), asked)
        if _is_new(request, asked):
            count_search(asked.query, matched=not results.found.by_picture.all())
        return page(request, "visit/search_results.html", longest=LONGEST_QUERY, **_shown(request, results))


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    typed = Search.named_in(request.GET).query
    with turn_to_search():
        return JsonResponse({"items": [each._asdict() for each in suggest(plan_of(request), typed)]})


def _shown(request: HttpRequest, results: Results) -> dict[str, Any]:
    visit, asked, found = results.visit, results.search, results.found
    page_obj = paginate(request, range(len(results.paintings)), PAGE)
    places = list(page_obj)
    paintings = results.paintings[places]
    guesses = paintings[results.by_picture[places]].tolist()
    named = []
    if page_obj.number == 1 and asked == Search(asked.query):
        named = [corridor for each in directory_of(visit.plan).values() for corridor in each.having(found.forms)]
    return {
        "search": asked,
        "found": found,
        "as_typed": asked.url(q=found.as_typed) if found.corrected else "",
        "each_word": [(word, count, Search(word).url()) for word, count in found.each_word.items()],
        "menus": filter_menus(results),
        "page_obj": page_obj,
        "guessed": (guessed := int(np.count_nonzero(results.by_picture))),
        "matched": len(results.paintings) - guessed,
        "corridor": reverse("corridor", args=[SEARCHES.slug(asked.key)]),
        "unfiltered": Search(asked.query).url() if len(found.paintings) else "",
        "works": grid(
            visit.plan, recommend(visit, paintings.tolist()), Listing.of("search", request.GET).query, guesses
        ),
        "doors": doors_to(visit, sorted(named, key=lambda corridor: -corridor.size)[:DOORS], 1),
    }


def _is_new(request: HttpRequest, asked: Search) -> bool:
    """Turning a page, changing a filter and coming back from a result are the same search still."""
    try:
        before = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return True
    same = Search.named_in({name: values[0] for name, values in parse_qs(before.query).items()}).query == asked.query
    from_corridor = before.path.startswith(reverse("corridor", args=[SEARCHES.name]).rstrip("/"))
    return request.method == "GET" and "page" not in request.GET and not same and not from_corridor
