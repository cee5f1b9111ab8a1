"""A corridor's wall. The busiest page, so a request only fills in stencils."""

from dataclasses import replace

import numpy as np
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from corridors.hangings import Hanging, hang
from corridors.plan import Corridor, FloorPlan
from corridors.views.doors import better_doors, signpost
from corridors.views.pages import number_in, origin_of
from corridors.views.pictures import cards
from corridors.views.spots import Route
from corridors.views.stencils import Stencil, per_plan
from corridors.visit import Visit, visit_of
from museum.images import PublicImage
from recommender.outlook import NEUTRAL

STRETCH = 24
# With nothing good in a corridor, the way out is shown after so many paintings.
FAIR_TRIAL = 3


@require_safe
def corridor(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_of(request)
    route = Route.named_in(visit, request.GET, slug)
    if route is None:
        raise Http404
    at = number_in(request.GET.get("at"))
    after = _stretch_start(route, at) if at else number_in(request.GET.get("after"))
    stretch = route.walk.stretch(route.corridor, STRETCH, after=after)
    ids = stretch.paintings
    hangings = hang(visit, ids, route.walk)
    first = at if at in ids else next(iter(ids), None)
    works = cards(visit.plan, hangings, "grid" if route.grid else "wall", route.query, first)
    if "rated" in request.GET:
        _offer_way_out(visit, route, hangings, works, at)
    if turning := _turning(visit, route, hangings, after, stretch.before):
        works.insert(*turning)
    if not stretch.beyond and route.corridor.size:
        works.append(signpost(visit, "visit/parts/end.html", better_doors(visit, slug)))
    other = replace(route, grid=not route.grid)
    shell = _shell(visit.plan, route.corridor, route.grid, bool(stretch.before), bool(stretch.beyond))
    return HttpResponse(
        shell.fill(
            works=SafeString("".join(works)),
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
        )
    )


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
    cover = [PublicImage(painting, plan.museum) for painting in plan.paintings(corridor.paintings[:1].tolist())]
    return Stencil(
        "visit/corridor.html", plan=plan, corridor=corridor, grid=grid, earlier=earlier, onward=onward, cover=cover
    )


def _stretch_start(route: Route, painting: int) -> int | None:
    """The painting that ends the stretch before this one's, so that a spot always lies on the same page."""
    behind = route.walk.stretch_before(route.corridor, STRETCH, painting)
    position = behind.before + len(behind.paintings)
    return behind.paintings[-1 - position % STRETCH] if position >= STRETCH else None


def _turning(
    visit: Visit, route: Route, hangings: list[Hanging], after: int | None, before: int
) -> tuple[int, SafeString] | None:
    """Where on this stretch the good paintings run out, and the doors to show there."""
    outlook = route.walk.outlook
    if route.corridor.curated or not len(outlook.ratings.values) or not hangings:
        return None
    ids = np.array([after or 0, *(hanging.painting.pk for hanging in hangings)])
    good = (outlook.predicted(ids) >= NEUTRAL) & (outlook.ratings.of(ids) == 0)
    good[: 0 if before else FAIR_TRIAL + 1] = True
    if good[-1] or not good.any():
        return None
    better = better_doors(visit, route.corridor.slug, NEUTRAL)
    return (int(np.flatnonzero(good)[-1]), signpost(visit, "visit/parts/turning.html", better)) if better else None
