"""A corridor's wall. The busiest page, so a request only fills in fragments."""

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
from corridors.plan import Corridor, FloorPlan
from corridors.recommendations import Recommendation, recommend
from corridors.views.doors import better_doors, signpost
from corridors.views.fragments import Fragment, per_plan
from corridors.views.pages import number_in, origin_of, page_state
from corridors.views.pictures import cards
from corridors.views.positions import CorridorWalk
from corridors.visit import Visit, visit_of
from corridors.walks import WalkPage
from museum.images import PublicImage
from recommender.model.predictions import NEUTRAL, Ids

PAGE_SIZE = 24
# With nothing good in a corridor, the way out is shown after so many paintings.
FAIR_TRIAL = 3
# static/js/reasons.js asks for no more at once.
MOST_REASONS = 200


@require_safe
def corridor(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_of(request)
    if moved := redirect_if_moved(request, visit.plan, slug):
        return moved
    here = CorridorWalk.named_in(visit, request.GET, slug)
    if here is None:
        raise Http404
    at, after = number_in(request.GET.get("at")), number_in(request.GET.get("after"))
    rehung = here.lapsed or "rehung" in request.GET
    if here.lapsed:
        here, after = replace(here, lapsed=False), None
        if at:  # The address ends in that painting's anchor, which would scroll past what now hangs before it.
            return redirect(f"{here.url}&rehung={at}#rehung")
    elif at:
        after = _page_start(here, at)
    stretch = here.walk.page(here.corridor, PAGE_SIZE, after=after)
    ids = stretch.paintings
    hangings = recommend(visit, ids)
    first = at if at in ids else next(iter(ids), None)
    works = cards(visit.plan, hangings, "grid" if here.grid else "wall", here.query, first)
    if "rated" in request.GET:
        _offer_way_out(visit, here, hangings, works, at)
    if turning := _best_seen(visit, here, stretch, after):
        works.insert(*turning)
    if not stretch.beyond and here.corridor.size:
        works.append(signpost(visit, "visit/parts/end.html", better_doors(visit, slug)))
    other = replace(here, grid=not here.grid)
    shell = _shell(visit.plan, here.corridor, here.grid, bool(stretch.before), bool(stretch.beyond))
    return HttpResponse(
        shell.fill(
            works=SafeString("".join(works)),
            rehung=_rehung(visit, here, number_in(request.GET.get("rehung")), first) if rehung and first else "",
            origin=origin_of(request),
            csrf=get_token(request),
            walk=here.walk.token,
            before=str(stretch.before),
            position=str(stretch.before + (ids.index(first) + 1 if first else 0)),
            earlier=here.url_at(after) if after else "",
            onward=f"{here.url}&after={ids[-1]}" if ids else "",
            other_view=other.url_at(first) if first and (at or after) else other.url,
            known="yes" if visit.visitor else "",
            rehang="" if here.would_rehang(visit) else "hidden",
            **page_state(request),
        )
    )


@require_safe
def reasons(request: HttpRequest) -> HttpResponse:
    """The present reason for each of `paintings`, by id, for a wall that is open while its visitor rates."""
    named = request.GET.get("paintings", "").split(",")[:MOST_REASONS]
    hangings = recommend(visit_of(request), list(filter(None, map(number_in, named))))
    return JsonResponse({hanging.painting.pk: hanging.reason for hanging in hangings})


def _rehung(visit: Visit, here: CorridorWalk, left_at: int | None, first: int) -> SafeString:
    context = {"plan": visit.plan, "here": here, "left_at": visit.plan.paintings([left_at or 0])}
    return render_to_string("visit/parts/rehung.html", context | {"start": here.url_at(first)})


def way_out(visit: Visit, here: CorridorWalk, rating: int | None) -> str:
    """After a poor rating, doors to corridors that promise more."""
    if not rating or rating >= NEUTRAL:
        return ""
    better = better_doors(visit, here.corridor.slug, rating)
    return signpost(visit, "visit/parts/way_out.html", better) if better else ""


def _offer_way_out(
    visit: Visit, here: CorridorWalk, hangings: list[Recommendation], works: list[SafeString], at: int | None
) -> None:
    """A plain form comes back to the painting that it rated, and finds the doors beside it."""
    for place, hanging in enumerate(hangings):
        if hanging.painting.pk == at and (doors := way_out(visit, here, hanging.rating)):
            works[place] = format_html('{}<li class="panel" id="way-out">{}</li>', works[place], doors)


@per_plan
def _shell(plan: FloorPlan, corridor: Corridor, grid: bool, earlier: bool, onward: bool) -> Fragment:
    poster = plan.paintings(corridor.paintings[:1].tolist())
    return Fragment(
        "visit/corridor.html",
        plan=plan,
        corridor=corridor,
        grid=grid,
        earlier=earlier,
        onward=onward,
        poster=poster,
        cover=[PublicImage(painting, plan.museum) for painting in poster],
    )


def _page_start(here: CorridorWalk, painting: int) -> int | None:
    """The painting that ends the stretch before this one's, so that a spot always lies on the same page."""
    behind = here.walk.page_before(here.corridor, PAGE_SIZE, painting)
    position = behind.before + len(behind.paintings)
    return behind.paintings[-1 - position % PAGE_SIZE] if position >= PAGE_SIZE else None


def _best_seen(visit: Visit, here: CorridorWalk, stretch: WalkPage, after: int | None) -> tuple[int, SafeString] | None:
    """Where on this stretch the good paintings run out, and the doors to show there."""
    if here.corridor.curated or not len(visit.walk.predictions.ratings.values) or not stretch.paintings:
        return None
    key = (here.corridor, here.token, after)
    place = visit.walk.remember(key, lambda: _where_good_runs_out(visit, here, stretch, after))
    if place is None or not (better := better_doors(visit, here.corridor.slug, NEUTRAL)):
        return None
    return place, signpost(visit, "visit/parts/best_seen.html", better)


def _where_good_runs_out(visit: Visit, here: CorridorWalk, stretch: WalkPage, after: int | None) -> int | None:
    good, settled = _prospects(visit, here, np.array([after or 0, *stretch.paintings]))
    good[: 0 if stretch.before else FAIR_TRIAL + 1] = True
    if good[-1] or not good.any():
        return None
    place = int(np.flatnonzero(good)[-1])
    return None if settled[place + 1] or _good_follows(visit, here, stretch.paintings[-1]) else place


def _good_follows(visit: Visit, here: CorridorWalk, painting: int) -> bool:
    paintings = here.corridor.paintings
    good, _settled = _prospects(visit, here, paintings)
    places = here.walk.order.places(np.append(paintings[good], painting))
    return bool(places.max() > places[-1])


def _prospects(visit: Visit, here: CorridorWalk, ids: Ids) -> tuple[np.ndarray, np.ndarray]:
    """Which paintings are good by the present ratings, and which are settled: rated before the walk, so hung last."""
    predictions = visit.walk.predictions
    rated = predictions.ratings.of(ids)
    settled = (rated > 0) & (here.walk.order.ratings.of(ids) > 0)
    return (np.where(rated, rated, predictions.predicted(ids)) >= NEUTRAL) & ~settled, settled
