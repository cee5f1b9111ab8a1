"""Which corridors to offer a visitor, and when. A door is a link to one, with a glimpse of an early painting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from corridors import cache
from corridors.covers import glimpses
from corridors.kinds import FOR_YOU, Corridor
from corridors.visit import Visit
from corridors.walks import Walk, WalkPage, count_before
from museum.models import Painting
from recommender.engine.lobby import popular_weights
from recommender.engine.ratings import NEUTRAL
from recommender.model.predictions import Ids

# A visitor's overall mean starts from this many neutral ratings, so that praise alone still favours a corridor.
NEUTRAL_START = 2
# A smaller corridor gets a door only where there is no larger one to show.
WORTH_A_DOOR = 3
# Doors inside a corridor are chosen from so many of the best.
ALTERNATIVES = 24
# With nothing good in a corridor, so many paintings are shown first all the same.
FAIR_TRIAL = 3
# A colour's door has no room for a notice, and looks among so many paintings for one that needs none.
WITHOUT_NOTICE = 5


@dataclass(frozen=True)
class RankedCorridor:
    corridor: Corridor
    # How many of its paintings the visitor has not rated, and the mean prediction for those.
    unseen: int
    predicted: float


class Ranking:
    """By the paper's popular weight, times the exponential of the mean prediction for what is left. `for-you` leads."""

    def __init__(self, visit: Visit) -> None:
        self._plan = plan = visit.plan
        hanging = plan.hanging
        own, given = visit.ratings.of(hanging.members), visit.ratings.values
        # Only the rated are summed, and each painting is predicted once and not for each of its corridors.
        # At 50,000 paintings with subjects, that takes 1 ms in place of 5.
        rated_at = np.flatnonzero(own > 0)
        corridors, size = hanging.corridors_at(rated_at), len(plan.listed)
        sums, rated = np.bincount(corridors, own[rated_at], size), np.bincount(corridors, minlength=size)
        left = np.zeros(hanging.members.max(initial=0) + 1, np.float32)
        left[plan.hung] = visit.predictions.predicted(plan.hung) * (visit.ratings.of(plan.hung) == 0)
        self._unseen = hanging.sizes - rated
        self._predicted = hanging.totals(left.take(hanging.members)) / self._unseen.clip(1)
        mean = (given.sum() + NEUTRAL * NEUTRAL_START) / (len(given) + NEUTRAL_START)
        self._weights = popular_weights(sums, rated, mean, self._unseen) * np.exp(self._predicted)
        self._weights[0] = np.inf  # The plan begins with `for-you`.

    def best(self, count: int, kind: str = "") -> list[RankedCorridor]:
        first, stop = self._plan.hanging.span_of(kind) if kind else (0, len(self._weights))
        chosen = (first + np.argsort(-self._weights[first:stop], kind="stable")[:count]).tolist()
        return [RankedCorridor(self._plan.listed[n], int(self._unseen[n]), float(self._predicted[n])) for n in chosen]


@dataclass(frozen=True)
class Door:
    corridor: Corridor
    url: str
    paintings: tuple[Painting, ...]


def doors_to(visit: Visit, corridors: Sequence[Corridor]) -> list[Door]:
    """Each shows its corridor's first painting."""
    firsts = [glimpses(visit, each, WITHOUT_NOTICE if each.swatch else 1) for each in corridors]
    return _doors(visit, corridors, firsts)


def distinct_doors(visit: Visit, corridors: Sequence[Corridor], shown: Sequence[Painting] = ()) -> list[Door]:
    """Each shows the first of its paintings that is neither `shown` nor on another door, where the corridors allow."""
    firsts = [glimpses(visit, corridor, len(corridors) + len(shown)) for corridor in corridors]
    door_of: dict[int, int] = {}

    def give(door: int, tried: set[int]) -> bool:
        """A free painting or, failing that, one whose door can be given another."""
        for painting in sorted(firsts[door], key=door_of.__contains__):
            if painting not in tried:
                tried.add(painting)
                if painting not in door_of or give(door_of[painting], tried):
                    door_of[painting] = door
                    return True
        return False

    for door in range(len(corridors)):
        give(door, {painting.pk for painting in shown})
    given = {door: [painting] for painting, door in door_of.items()}
    taken = {*door_of, *(painting.pk for painting in shown)}
    spare = [[pk for pk in first if pk not in taken] for first in firsts]
    return _doors(visit, corridors, [given.get(door, first[:1]) + spare[door] for door, first in enumerate(firsts)])


def _doors(visit: Visit, corridors: Sequence[Corridor], candidates: list[list[int]]) -> list[Door]:
    """Each shows its first candidate, and a colour's the first that needs no notice."""
    plan = visit.plan
    found = {painting.pk: painting for painting in plan.paintings([pk for ids in candidates for pk in ids[:1]])}
    # Only those who have answered need the walk named; crawlers are spared an address for each model.
    query = f"?walk={visit.token}" if visit.visitor else ""

    def door(corridor: Corridor, ids: list[int]) -> Door:
        shown = [found[pk] for pk in ids[:1] if pk in found]
        if corridor.swatch and shown and plan.image(shown[0]).notice:
            shown = [each for each in plan.paintings(ids[:WITHOUT_NOTICE]) if not plan.image(each).notice]
        return Door(corridor, corridor.url + query, tuple(shown[:1]))

    return list(map(door, corridors, candidates))


def better_doors(visit: Visit, leaving: Corridor, beating: float = 0) -> list[Door]:
    """To three other corridors with something left to see, where more than the rating `beating` is expected."""
    better = [each.corridor for each in _alternatives(visit) if each.predicted > beating]
    others = [corridor for corridor in better if corridor.slug not in (leaving.slug, FOR_YOU)][:3]
    # With no walk named, so that they lead to the order of the moment when one is taken.
    return [replace(door, url=door.corridor.url) for door in distinct_doors(visit, others)]


@cache.cached_on_visit
def _alternatives(visit: Visit) -> list[RankedCorridor]:
    """Kept because ranking the corridors of 50,000 paintings takes 2 ms, twice a corridor's page."""
    unfinished = (each for each in Ranking(visit).best(ALTERNATIVES) if each.unseen)
    return sorted(unfinished, key=lambda each: each.unseen < WORTH_A_DOOR)


def best_seen_at(visit: Visit, walk: Walk, corridor: Corridor, page: WalkPage, after: int | None) -> int | None:
    """How many of the page's paintings come before the place past which nothing good is expected, if it is here."""
    if corridor.order or not len(visit.ratings.values) or not page.paintings:
        return None
    good, settled = _prospects(visit, walk, np.array([after or 0, *page.paintings]))
    good[: 0 if page.before else FAIR_TRIAL + 1] = True
    if good[-1] or not good.any():
        return None
    place = int(np.flatnonzero(good)[-1])
    return None if settled[place + 1] or _good_follows(visit, walk, corridor, page.paintings[-1]) else place


def _good_follows(visit: Visit, walk: Walk, corridor: Corridor, painting: int) -> bool:
    good = corridor.paintings[_prospects(visit, walk, corridor.paintings)[0]]
    return count_before(walk.order, good, painting) < len(good)


def _prospects(visit: Visit, walk: Walk, ids: Ids) -> tuple[np.ndarray, np.ndarray]:
    """Which paintings are good by the present ratings, and which are settled: rated before the walk, so hung last."""
    rated = visit.ratings.of(ids)
    settled = (rated > 0) & (walk.ratings.of(ids) > 0)
    return (np.where(rated, rated, visit.predictions.predicted(ids)) >= NEUTRAL) & ~settled, settled
