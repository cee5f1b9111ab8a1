"""What a room's paintings have in common, as their labels say now."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from corridors.doors import WORTH_A_DOOR
from corridors.kinds import Corridor
from corridors.plan import FloorPlan

# The kinds of corridor that a heading may name, the most telling first.
KINDS = {kind: place for place, kind in enumerate(["subject", "genre", "style", "artist", "period", "colour"])}
# A corridor with this share of the collection says nothing of a room.
COMMONPLACE = 0.6
MOSTLY = 2 / 3
DOORS = 3


class Theme(NamedTuple):
    heading: str
    # Corridors with more of what the room has, each with one of the room's paintings that hangs there too.
    onward: list[tuple[Corridor, int]]


def theme_of(plan: FloorPlan, paintings: list[int], surprise: int | None, number: int) -> Theme:
    """The surprise is marked as an exception, and is left out. Rooms of following numbers name different things."""
    corridors = {pk: plan.corridors_of(pk) for pk in paintings if pk != surprise}
    if not corridors:
        return Theme(_("A surprise"), [])
    counts = Counter(corridor for each in corridors.values() for corridor in each)
    telling = [each for each in counts if each.kind.name in KINDS and each.size <= COMMONPLACE * len(plan.hung)]
    telling.sort(key=lambda each: (-counts[each], KINDS[each.kind.name]))
    headings = _headings(telling, corridors)
    heading = headings[(number - 1) % len(headings)]() if headings else _("A little of everything")

    onward: dict[int, Corridor] = {}
    for corridor in telling:
        kinds = [each.kind for each in onward.values()]
        if corridor.size >= counts[corridor] + WORTH_A_DOOR and corridor.kind not in kinds:
            unshown = (pk for pk, each in corridors.items() if corridor in each and pk not in onward)
            if painting := next(unshown, None):
                onward[painting] = corridor
        if len(onward) == DOORS:
            break
    return Theme(heading, [(corridor, painting) for painting, corridor in onward.items()])


def _headings(telling: list[Corridor], corridors: dict[int, list[Corridor]]) -> list[Callable[[], str]]:
    """The two best true headings: one thing that most share, else two of a kind, else the painters."""
    found: list[tuple[int, bool, int, Callable[[], str]]] = []
    for kind, place in KINDS.items():
        best = [corridor for corridor in telling if corridor.kind.name == kind][:2]
        for named in (best[:1], best):
            having = sum(named[0] in each or named[-1] in each for each in corridors.values()) if named else 0
            if named and having >= MOSTLY * len(corridors):
                # A colour is no label's word, and names a room only where nothing else can.
                rank = 4 if kind == "colour" else len(named)
                found.append((rank, having < len(corridors), place, partial(_wording, named, having == len(corridors))))
                break
        else:
            if kind == "artist" and len(best) == 2:
                names = {"one": best[0].name, "other": best[1].name}
                found.append((3, True, place, lambda: _("%(one)s, %(other)s and others") % names))  # noqa: B023
    return [each[-1] for each in sorted(found, key=lambda each: each[:3])[: 1 if len(found) < 3 else 2]]


def _wording(named: list[Corridor], is_all: bool) -> str:
    names = (
        named[0].name
        if len(named) == 1
        else _("%(one)s and %(other)s") % {"one": named[0].name, "other": named[1].name}
    )
    return names if is_all else _("%(names)s, mostly") % {"names": names}
