"""A door is a link to a corridor, with a glimpse of the paintings that this visitor would meet first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from corridors import cache
from corridors.kinds import FOR_YOU, Corridor
from corridors.lobby import RankedCorridor, best_corridors
from corridors.visit import Visit
from museum.models import Painting

# A smaller corridor gets a door only where there is no larger one to show.
WORTH_A_DOOR = 3
# Doors inside a corridor are chosen from so many of the best.
ALTERNATIVES = 24


@dataclass(frozen=True)
class Door:
    corridor: Corridor
    url: str
    paintings: tuple[Painting, ...]


def doors_to(visit: Visit, corridors: Sequence[Corridor], glimpse: int = 3) -> list[Door]:
    """In at most one query."""
    firsts = [visit.walk.page(corridor, glimpse).paintings for corridor in corridors]
    found = {painting.pk: painting for painting in visit.plan.paintings([pk for ids in firsts for pk in ids])}
    # Only those who have answered need the walk named; crawlers are spared an address for each model.
    query = f"?walk={visit.token}" if visit.visitor else ""
    return [
        Door(corridor, corridor.url + query, tuple(found[pk] for pk in ids if pk in found))
        for corridor, ids in zip(corridors, firsts, strict=True)
    ]


def without_repeats(doors: list[Door], shown: Sequence[Painting] = ()) -> list[Door]:
    """Each door puts first a painting that no door before it has shown, where it can."""
    met = set(shown)
    varied = []
    for door in doors:
        varied.append(replace(door, paintings=tuple(sorted(door.paintings, key=met.__contains__))))
        met.update(varied[-1].paintings[:1])
    return varied


def better_doors(visit: Visit, leaving: Corridor, beating: float = 0) -> list[Door]:
    """To three other corridors with something left to see, where more than the rating `beating` is expected."""
    better = [each.corridor for each in _alternatives(visit) if each.predicted > beating]
    others = [corridor for corridor in better if corridor.slug not in (leaving.slug, FOR_YOU)][:3]
    # With no walk named, so that they lead to the order of the moment when one is taken.
    return [replace(door, url=door.corridor.url) for door in without_repeats(doors_to(visit, others))]


@cache.cached_on_visit
def _alternatives(visit: Visit) -> list[RankedCorridor]:
    unfinished = (each for each in best_corridors(visit, ALTERNATIVES) if each.unseen)
    return sorted(unfinished, key=lambda each: each.unseen < WORTH_A_DOOR)
