"""The lobby: a view of the collection, the best doors, and where the visitor left off."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corridors.lobby import best_doors, newcomers_cover
from corridors.plan import FOR_YOU, Corridor
from corridors.views.directory import directory_of
from corridors.views.doors import WORTH_A_DOOR, doorways, with_own_leads
from corridors.views.pages import page
from corridors.views.positions import CorridorWalk, left_off
from corridors.visit import Visit, visit_of
from museum.images import PublicImage

DOORS = 8
EXHIBITIONS = 4
ARTISTS = 8
COLOURS = 12
# How many of the best corridors are looked at, so that thousands of artists cost no more than hundreds.
CONSIDERED = 400


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    plan, directory = visit.plan, directory_of(visit.plan)
    ranked = [door.corridor for door in best_doors(plan, visit.walk.predictions, count=CONSIDERED)]
    exhibitions = directory["exhibition"].corridors[:EXHIBITIONS]
    rated = len(visit.walk.predictions.ratings.values)
    # Every colour has a door further down, so only a favourite one earns a second.
    favourite = [corridor for corridor in ranked if corridor.kind == "colour"][: 1 if rated else 0]
    apart = (FOR_YOU, "exhibition", "colour")
    best = _varied(visit, [corridor for corridor in ranked if corridor.kind not in apart or corridor in favourite])
    colours = directory["colour"].corridors[:COLOURS]
    artists = [corridor for corridor in ranked if corridor.kind == "artist" and corridor.size > 1]
    artists = [corridor for corridor in artists if corridor not in best][:ARTISTS]
    shown = [plan.corridors[FOR_YOU], *exhibitions, *best, *colours, *artists]
    doors = {door.corridor: door for door in doorways(visit, shown)}
    vista = doors[plan.corridors[FOR_YOU]]
    cover = vista.paintings[:1] if rated else plan.paintings(_shared_cover(visit))
    return page(
        request,
        "visit/lobby.html",
        vista=vista,
        cover_paintings=cover,
        cover=[PublicImage(painting, plan.museum) for painting in cover],
        here=CorridorWalk(vista.corridor, visit.walk),
        rated=rated,
        trained=rated >= min(plan.settings.training_length, len(plan.hung)),
        left_off=left_off(request, visit),
        exhibitions=[doors[corridor] for corridor in exhibitions],
        best=with_own_leads([doors[corridor] for corridor in best], cover),
        colours=[doors[corridor] for corridor in colours],
        artists=[doors[corridor] for corridor in artists],
        directory=directory,
        listed=[directory[kind] for kind in ("style", "genre", "period")],
    )


def _shared_cover(visit: Visit) -> list[int]:
    return visit.walk.remember("cover", lambda: newcomers_cover(visit.plan, visit.model_version))


def _varied(visit: Visit, ranked: list[Corridor]) -> list[Corridor]:
    """The best corridors in order, passing over the tiny, and those that open on much the same paintings."""
    worthy = [corridor for corridor in ranked if corridor.size >= WORTH_A_DOOR]
    if not worthy:
        return ranked[: DOORS // 2]
    chosen: list[Corridor] = []
    met: set[int] = set()
    for corridor in worthy[: DOORS * 4]:
        first = set(visit.walk.page(corridor, 3).paintings)
        if len(first & met) < 2:
            chosen.append(corridor)
            met |= first
        if len(chosen) == DOORS:
            break
    return chosen
