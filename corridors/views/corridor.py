"""A corridor's wall. The busiest page, so a request only fills in stencils."""

from dataclasses import replace

import numpy as np
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from corridors.former_addresses import redirect_if_moved
from corridors.hangings import Hanging, hang
from corridors.plan import Corridor, FloorPlan
from corridors.views.doors import better_doors, signpost
from corridors.views.fragments import Stencil, per_plan
from corridors.views.pages import number_in, origin_of, page_state
from corridors.views.pictures import cards
from corridors.views.positions import Route
from corridors.visit import Visit, visit_of
from corridors.walks import Stretch
from museum.images import PublicImage
from recommender.model.predictions import NEUTRAL, Ids

STRETCH = 24
# With nothing good in a corridor, the way out is shown after so many paintings.
FAIR_TRIAL = 3
# static/js/reasons.js asks for no more at once.
MOST_REASONS = 200


@require_safe
def corridor(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_of(request)
    if moved := redirect_if_moved(request, visit.plan, slug):
        return moved
    route = Route.named_in(visit, request.GET, slug)
    if route is None:
        raise Http404
    at, after = number_in(request.GET.get("at")), number_in(request.GET.get("after"))
    rehung = route.lapsed or "rehung" in request.GET
    if route.lapsed:
        route, after = replace(route, lapsed=False), None
        if at:  # The address ends in that painting's anchor, which would scroll past what now hangs before it.
            return redirect(f"{route.url}&rehung={at}#rehung")
    elif at:
        after = _stretch_start(route, at)
    stretch = route.walk.stretch(route.corridor, STRETCH, after=after)
    ids = stretch.paintings
    hangings = hang(visit, ids)
    first = at if at in ids else next(iter(ids), None)
    works = cards(visit.plan, hangings, "grid" if route.grid else "wall", route.query, first)
    if "rated" in request.GET:
        _offer_way_out(visit, route, hangings, works, at)
    if turning := _turning(visit, route, stretch, after):
        works.insert(*turning)
    if not stretch.beyond and route.corridor.size:
        works.append(signpost(visit, "visit/parts/end.html", better_doors(visit, slug)))
    other = replace(route, grid=not route.grid)
    shell = _shell(visit.plan, route.corridor, route.grid, bool(stretch.before), bool(stretch.beyond))
    return HttpResponse(
        shell.fill(
            works=SafeString("".join(works)),
            rehung=_rehung(visit, route, number_in(request.GET.get("rehung")), first) if rehung and first else "",
            origin=origin_of(request),
            csrf=get_token(request),
            walk=route.walk.token,
            before=str(stretch.before),
            position=str(stretch.before + (ids.index(first) + 1 if first else 0)),
            earlier=route.url_at(after) if after else "",
            onward=f"{route.url}&after={ids[-1]}" if ids else "",
            other_view=other.url_at(first) if first and (at or after) else other.url,
            known="yes" if visit.visitor else "",
            rehang="" if route.would_rehang(visit) else "hidden",
            **page_state(request),
        )
    )


@require_safe
def reasons(request: HttpRequest) -> HttpResponse:
    """The present reason for each of `paintings`, by id, for a wall that is open while its visitor rates."""
    named = request.GET.get("paintings", "").split(",")[:MOST_REASONS]
    hangings = hang(visit_of(request), list(filter(None, map(number_in, named))))
    return JsonResponse({hanging.painting.pk: hanging.reason for hanging in hangings})


def _rehung(visit: Visit, route: Route, left_at: int | None, first: int) -> SafeString:
    context = {"plan": visit.plan, "route": route, "left_at": visit.plan.paintings([left_at or 0])}
    return render_to_string("visit/parts/rehung.html", context | {"start": route.url_at(first)})


def way_out(visit: Visit, route: Route, rating: int | None) -> str:
    """After a poor rating, doors to corridors that promise more."""
    if not rating or rating >= NEUTRAL:
        return ""
    better = better_doors(visit, route.corridor.slug, rating)
    return signpost(visit, "visit/parts/way_out.html", better) if better else ""


def _offer_way_out(
    visit: Visit, route: Route, hangings: list[Hanging], works: list[SafeString], at: int | None
) -> None:
    """A plain form comes back to the painting that it rated, and finds the doors beside it."""
    for place, hanging in enumerate(hangings):
        if hanging.painting.pk == at and (doors := way_out(visit, route, hanging.rating)):
            works[place] = format_html('{}<li class="panel" id="way-out">{}</li>', works[place], doors)


@per_plan
def _shell(plan: FloorPlan, corridor: Corridor, grid: bool, earlier: bool, onward: bool) -> Stencil:
    poster = plan.paintings(corridor.paintings[:1].tolist())
    return Stencil(
        "visit/corridor.html",
        plan=plan,
        corridor=corridor,
        grid=grid,
        earlier=earlier,
        onward=onward,
        poster=poster,
        cover=[PublicImage(painting, plan.museum) for painting in poster],
    )


def _stretch_start(route: Route, painting: int) -> int | None:
    """The painting that ends the stretch before this one's, so that a spot always lies on the same page."""
    behind = route.walk.stretch_before(route.corridor, STRETCH, painting)
    position = behind.before + len(behind.paintings)
    return behind.paintings[-1 - position % STRETCH] if position >= STRETCH else None


def _turning(visit: Visit, route: Route, stretch: Stretch, after: int | None) -> tuple[int, SafeString] | None:
    """Where on this stretch the good paintings run out, and the doors to show there."""
    if route.corridor.curated or not len(visit.walk.outlook.ratings.values) or not stretch.paintings:
        return None
    key = (route.corridor, route.token, after)
    place = visit.walk.remember(key, lambda: _where_good_runs_out(visit, route, stretch, after))
    if place is None or not (better := better_doors(visit, route.corridor.slug, NEUTRAL)):
        return None
    return place, signpost(visit, "visit/parts/turning.html", better)


def _where_good_runs_out(visit: Visit, route: Route, stretch: Stretch, after: int | None) -> int | None:
    good, settled = _prospects(visit, route, np.array([after or 0, *stretch.paintings]))
    good[: 0 if stretch.before else FAIR_TRIAL + 1] = True
    if good[-1] or not good.any():
        return None
    place = int(np.flatnonzero(good)[-1])
    return None if settled[place + 1] or _good_follows(visit, route, stretch.paintings[-1]) else place


def _good_follows(visit: Visit, route: Route, painting: int) -> bool:
    paintings = route.corridor.paintings
    good, _settled = _prospects(visit, route, paintings)
    places = route.walk.order.places(np.append(paintings[good], painting))
    return bool(places.max() > places[-1])


def _prospects(visit: Visit, route: Route, ids: Ids) -> tuple[np.ndarray, np.ndarray]:
    """Which paintings are good by the present ratings, and which are settled: rated before the walk, so hung last."""
    outlook = visit.walk.outlook
    rated = outlook.ratings.of(ids)
    settled = (rated > 0) & (route.walk.order.ratings.of(ids) > 0)
    return (np.where(rated, rated, outlook.predicted(ids)) >= NEUTRAL) & ~settled, settled
