"""The search page, and its suggestions."""

from heapq import nlargest
from urllib.parse import parse_qs, urlsplit

import numpy as np
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from corridors.directory import directory_of
from corridors.doors import Door, doors_to
from corridors.kinds import Corridor
from corridors.middleware import plan_of, visit_of
from corridors.search.address import Search
from corridors.search.admission import turn_to_search
from corridors.search.colours import PALETTE
from corridors.search.corridor import SEARCHES
from corridors.search.counting import count_search
from corridors.search.results import Results
from corridors.search.suggestions import suggest
from corridors.views.fragments import render_shared
from corridors.views.listings import Listing
from corridors.views.pages import page, page_context, paginate
from corridors.views.pictures import grid
from corridors.views.search_filters import FIRST_COLOUR, filter_menus, hidden_fields
from corridors.visit import Visit
from museum.search.query import LONGEST_QUERY, respell

PAGE = 24
DOORS = 4


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    if not (asked := Search.named_in(request.GET)):
        return _invitation(request)
    with turn_to_search():
        results = Results(visit_of(request), asked)
        if _is_new(request, asked):
            count_search(asked.query, matched=not results.found.by_picture.all())
        return HttpResponse(_results_page(request, results))


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    typed = Search.named_in(request.GET).query
    with turn_to_search():
        return JsonResponse({"items": [each._asdict() for each in suggest(plan_of(request), typed)]})


def _invitation(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    directory = directory_of(visit.plan)
    doors = _doors(visit, directory["style"].largest + directory["artist"].largest, DOORS * 3)
    return page(request, "visit/search.html", longest=LONGEST_QUERY, palette=PALETTE, colour=FIRST_COLOUR, doors=doors)


def _results_page(request: HttpRequest, results: Results) -> str:
    visit, asked, found = results.visit, results.search, results.found
    size, guessed = len(results.paintings), int(np.count_nonzero(results.by_picture))
    page_obj = paginate(request, range(size), PAGE)
    paintings, by_picture = results.paintings[list(page_obj)], results.by_picture[list(page_obj)]
    way_back = Listing.of("search", request.GET).query
    named = []
    if page_obj.number == 1 and asked == Search(asked.query):
        named = [corridor for each in directory_of(visit.plan).values() for corridor in each.having(found.forms)]
    doors = _doors(visit, named, DOORS)
    # Rendered afresh, this takes 2 ms: half of what a search may.
    return render_shared(
        "visit/search_results.html",
        {
            "plan": visit.plan,
            "longest": LONGEST_QUERY,
            "has_query": bool(asked.query),
            "is_corrected": bool(found.corrected),
            "has_doors": bool(doors),
            "has_works": size > 0,
            "has_several": len(results.hung) > 1,
            "has_guesses": guessed > 0,
            "has_matches": guessed < size,
        },
        query=asked.query,
        others=hidden_fields(asked, "q"),
        corrected=respell(asked.query, found.corrections, capitals=True),
        as_typed=asked.url(q=respell(asked.query, {typed: f'"{typed}"' for typed in found.corrections})),
        menus=filter_menus(results),
        doors=render_to_string("visit/parts/signs.html", {"plan": visit.plan, "doors": doors, "kinds": True}),
        size=ngettext("%(number)s painting", "%(number)s paintings", size) % {"number": intcomma(size)},
        matched=intcomma(size - guessed),
        guessed=intcomma(guessed),
        corridor=reverse("corridor", args=[SEARCHES.slug(asked.key)]),
        works=grid(visit, paintings.tolist(), way_back, paintings[by_picture].tolist()),
        this_page=request.get_full_path(),
        after=_pagination(request, page_obj) if size else _nothing_found(results),
        csrf_token=get_token(request),
        **page_context(request),
    )


def _doors(visit: Visit, corridors: list[Corridor], most: int) -> list[Door]:
    return doors_to(visit, nlargest(most, corridors, key=lambda corridor: corridor.size))


def _pagination(request: HttpRequest, page_obj: "Page[int]") -> str:
    return render_to_string("visit/parts/pagination.html", {"page_obj": page_obj}, request)


def _nothing_found(results: Results) -> str:
    unfiltered = Search(results.search.query).url() if len(results.found.paintings) else ""
    each_word = [(word, count, Search(word).url()) for word, count in results.found.each_word.items()]
    return render_to_string("visit/parts/nothing_found.html", {"unfiltered": unfiltered, "each_word": each_word})


def _is_new(request: HttpRequest, asked: Search) -> bool:
    """Turning a page, changing a filter and coming back from a result are the same search still."""
    try:
        before = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return True
    same = Search.named_in({name: values[0] for name, values in parse_qs(before.query).items()}).query == asked.query
    from_corridor = before.path.startswith(reverse("corridor", args=[SEARCHES.name]).rstrip("/"))
    return request.method == "GET" and "page" not in request.GET and not same and not from_corridor
