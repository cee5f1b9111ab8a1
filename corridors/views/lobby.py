"""The lobby: a view of the collection, the best doors, and where the visitor left off."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corridors.directory import directory_of
from corridors.doors import WORTH_A_DOOR, Ranking, doors_to, newcomers_cover, without_repeats
from corridors.kinds import FOR_YOU, Corridor
from corridors.middleware import visit_of
from corridors.views.pages import page
from corridors.views.positions import CorridorWalk, last_position
from corridors.views.returning import welcome_back
from corridors.visit import Visit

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
    everything, rated = plan.corridors[FOR_YOU], len(visit.ratings.values)
    ranking = Ranking(visit)
    ranked = [each.corridor for each in ranking.best(CONSIDERED)]
    # These kinds have rows of their own. Only a favourite colour earns a second door.
    exhibitions, colours = directory["exhibition"].corridors[:EXHIBITIONS], directory["colour"].corridors[:COLOURS]
    favourite = [each.corridor for each in ranking.best(1 if rated else 0, "colour")]
    apart = (FOR_YOU, "exhibition", "colour")
    best = _varied(visit, [corridor for corridor in ranked if corridor.kind.name not in apart or corridor in favourite])
    artists = [each.corridor for each in ranking.best(CONSIDERED, "artist") if each.corridor.size > 1]
    artists = [corridor for corridor in artists if corridor not in best][:ARTISTS]
    doors = {door.corridor: door for door in doors_to(visit, [everything, *exhibitions, *best, *colours, *artists])}
    cover = list(doors[everything].paintings[:1]) if rated else plan.paintings(newcomers_cover(visit))
    return page(
        request,
        "visit/lobby.html",
        entrance=doors[everything],
        cover=next(iter(cover), None),
        here=CorridorWalk(everything, visit.walk),
        rated=rated,
        trained=rated >= min(plan.settings.training_length, len(plan.hung)),
        back=welcome_back(request, cover),
        left_off=last_position(request),
        exhibitions=[doors[corridor] for corridor in exhibitions],
        best=without_repeats([doors[corridor] for corridor in best], cover),
        colours=[doors[corridor] for corridor in colours],
        artists=[doors[corridor] for corridor in artists],
        directory=directory,
    )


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
