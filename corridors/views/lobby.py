"""The lobby: a view of the collection, the best doors, and where the visitor left off."""

from itertools import islice

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corridors.covers import chosen_covers, newcomers_cover, personal_cover, presentable
from corridors.directory import directory_of
from corridors.doors import WORTH_A_DOOR, Ranking, distinct_doors, doors_to
from corridors.kinds import FOR_YOU, Corridor
from corridors.middleware import visit_of
from corridors.views.pages import page
from corridors.views.positions import CorridorWalk, last_position
from corridors.views.returning import welcome_back
from corridors.visit import Visit

DOORS = 6
EXHIBITIONS = 6
ARTISTS = 8
COLOURS = 12
# How many of the best corridors are looked at, so that thousands of artists cost no more than hundreds.
CONSIDERED = 400


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    plan, directory = visit.plan, directory_of(visit.plan)
    everything, rated = plan.corridors[FOR_YOU], len(visit.ratings.values)
    personal, left_off = bool(rated) or visit.hints.tell_of_taste, last_position(request)
    ranking = Ranking(visit)
    ranked = [each.corridor for each in ranking.best(CONSIDERED)]
    # These kinds have rows of their own. Only a favourite colour earns a second door.
    exhibitions, colours = directory["exhibition"].corridors[:EXHIBITIONS], directory["colour"].corridors[:COLOURS]
    favourite = [each.corridor for each in ranking.best(1 if personal else 0, "colour")]
    apart = (FOR_YOU, "exhibition", "colour")
    best = _varied(visit, [corridor for corridor in ranked if corridor.kind.name not in apart or corridor in favourite])
    artists = [each.corridor for each in ranking.best(CONSIDERED, "artist") if each.corridor.size > 1]
    artists = [corridor for corridor in artists if corridor not in best][:ARTISTS]
    shown = [left_off.painting] if left_off else []
    [entrance] = doors_to(visit, [everything])
    cover = plan.paintings(personal_cover(visit, [each.pk for each in shown]) if personal else newcomers_cover(visit))
    trainable = len(presentable(plan, plan.hung))
    back = welcome_back(request, shown + cover)
    shown += cover + (back.paintings if back else [])
    doors = iter(distinct_doors(visit, [*exhibitions, *best, *artists, *colours], shown))
    return page(
        request,
        "visit/lobby.html",
        entrance=entrance,
        cover=next(iter(cover), None),
        # For a social preview, which passes over those that other sites may not show.
        covers=np.array(chosen_covers(plan) or [each.pk for each in cover], np.int64),
        here=CorridorWalk(everything, visit.walk),
        rated=rated,
        back=back,
        personal=personal,
        trained=visit.hints.tell_of_taste or rated >= min(plan.settings.training_length, trainable or 1),
        left_off=left_off,
        exhibitions=list(islice(doors, len(exhibitions))),
        best=list(islice(doors, len(best))),
        artists=list(islice(doors, len(artists))),
        colours=list(doors),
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
