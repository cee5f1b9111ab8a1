"""A corridor's wall: the busiest page."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from corridors import cache
from corridors.covers import poster
from corridors.doors import better_doors
from corridors.kinds import Corridor
from corridors.middleware import identity_of, visit_of
from corridors.plan import FloorPlan, redirect_if_moved
from corridors.recommendations import Recommendation, recommend
from corridors.views.fragments import render_once, render_shared
from corridors.views.pages import page, page_context, paginate
from corridors.views.pictures import cards
from corridors.views.positions import CorridorWalk
from corridors.views.wall_parts import WallPart, door_panel, plain_part, room_part
from corridors.visit import Visit
from museum.text import number_in
from recommender.engine.ratings import NEUTRAL

LISTED = 60


@require_safe
def corridor(request: HttpRequest, slug: str) -> HttpResponse:
    """A page of the walk: the one that holds the painting `at`, or the one `after` a painting, or the first."""
    visit = visit_of(request)
    if moved := redirect_if_moved(request, visit.plan, slug):
        return moved
    here = CorridorWalk.named_in(visit, request.GET, slug)
    if here is None:
        raise Http404
    if here.corridor.unhung_listed and (not here.corridor.size or request.GET.get("view") == "list"):
        return _unhung_page(request, visit.plan, here.corridor)
    at, after = number_in(request.GET.get("at")), number_in(request.GET.get("after"))
    rehung = here.lapsed or "rehung" in request.GET
    if here.lapsed:
        here, after = replace(here, lapsed=False), None
        if at:  # The address ends in that painting's anchor, which would scroll past what now hangs before it.
            return redirect(f"{here.url}&rehung={at}#rehung")
    part = (room_part if here.corridor.kind.in_rooms else plain_part)(visit, here, at, after)
    ids = part.paintings
    first = at if at in ids else next(iter(ids), None)
    other_view = replace(here, grid=not here.grid)
    # Rendered afresh, the page round the cards takes 1.2 ms. That would halve the rate, and miss its target.
    html = (render_shared if here.corridor.kind.in_plan else render_once)(
        "visit/corridor.html",
        {
            "plan": visit.plan,
            "corridor": here.corridor,
            "poster": next(iter(visit.plan.paintings(poster(visit.plan, here.corridor))), None),
            "grid": here.grid,
        }
        | part.shared,
        works=_works(visit, here, part, first, at if "rated" in request.GET else None),
        rehung=_rehung(visit, here, number_in(request.GET.get("rehung")), first) if rehung and first else "",
        csrf_token=get_token(request),
        walk=here.token,
        before=str(part.before),
        position=str(part.before + (ids.index(first) + 1 if first else 0)),
        other_view=other_view.url_at(first) if first and (at or after) else other_view.url,
        known="yes" if identity_of(request).visitor else "",
        rehang_hidden="" if here.would_rehang(visit) else "hidden",
        **part.personal,
        **page_context(request),
    )
    return HttpResponse(html)


def _unhung_page(request: HttpRequest, plan: FloorPlan, corridor: Corridor) -> HttpResponse:
    """An artist's works that have no image."""
    page_obj = paginate(request, corridor.unhung.tolist(), LISTED)
    return page(
        request, "visit/unhung.html", corridor=corridor, page_obj=page_obj, paintings=plan.records(list(page_obj))
    )


def way_out(visit: Visit, here: CorridorWalk, rating: int | None) -> str:
    """After a poor rating, doors to corridors that promise more."""
    doors = better_doors(visit, here.corridor, rating) if rating and rating < NEUTRAL else []
    return door_panel(visit, "visit/parts/way_out.html", doors) if doors else ""


def _works(visit: Visit, here: CorridorWalk, part: WallPart, first: int | None, just_rated: int | None) -> SafeString:
    """The paintings' cards, with the panels that stand among them."""
    shown = _recommend(visit, tuple(part.paintings), not here.grid)
    works = cards(visit.plan, shown, "grid" if here.grid else "wall", here.query, first, part.marks)
    for place, each in enumerate(shown):
        # A plain form comes back to the painting that it rated, and finds the doors beside it.
        if each.painting.pk == just_rated and (panel := way_out(visit, here, each.rating)):
            works[place] += format_html('<li class="panel" id="way-out">{}</li>', panel)
    for place, panel in reversed(part.panels):
        works.insert(place, panel)
    return SafeString("".join(works))


@cache.cached_on_visit
def _recommend(visit: Visit, paintings: tuple[int, ...], explained: bool) -> list[Recommendation]:
    """Kept because the reasons take a fifth of the page's time."""
    return recommend(visit, paintings, explained=explained)


def _rehung(visit: Visit, here: CorridorWalk, left_at: int | None, first: int) -> SafeString:
    context = {"plan": visit.plan, "here": here, "left_at": visit.plan.paintings([left_at or 0])}
    return render_to_string("visit/parts/rehung.html", context | {"start": here.url_at(first)})
