"""What a room's paintings have in common, as their labels and the taste model say now."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, compress
from typing import NamedTuple

import numpy as np
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from corridors.covers import presentable_list
from corridors.doors import WORTH_A_DOOR
from corridors.kinds import Corridor
from corridors.plan import FloorPlan
from corridors.traits import SEEN_WORTH, trait_at, traits_in
from corridors.visit import Visit
from recommender.pictures.sights import Measured
from visitors.hints import CLEAR

# A heading is true of at least this share of a room, and each thing in it of so many paintings of its own.
MOSTLY, FEWEST = 0.6, 3
# A heading's merit is the share that it is true of, and this much for each unit of its things' worth.
WORTH, FOR_TWO_THINGS = 0.25, -0.2
# Beside another thing, a painter, a period or a colour makes a clumsy heading.
PAIRED_KINDS = ("subject", "genre", "style")
# Rooms take turns between two headings that are so near in merit.
NEARLY_AS_GOOD = 0.2
CONSIDERED, DOORS = 6, 3
# Each with the room's paintings that hang in it.
Corridors = Iterator[tuple[Corridor, list[int]]]


class Shared(NamedTuple):
    worth: float
    # A trait's number, or the visitor's own words.
    what: int | str
    paintings: frozenset[int]


class Theme(NamedTuple):
    heading: str
    # Those of the corridors that it may name.
    names: list[str]
    # Corridors with more of what the room has, each with one of the room's paintings that hangs there too.
    onward: list[tuple[Corridor, int]]


def theme_of(visit: Visit, paintings: Sequence[int], surprise: int | None, number: int) -> Theme:
    """The surprise is marked as an exception, and is left out."""
    plan, traits = visit.plan, traits_in(visit.plan, visit.model)
    own = {painting: traits.of(painting) for painting in paintings if painting != surprise}
    counts, worth, listed = Counter(chain(*own.values())), traits.worth, plan.listed
    commonest = sorted(sorted(counts), key=lambda trait: -counts[trait] * worth[trait])

    def having(trait: int) -> list[int]:
        return [painting for painting, its_traits in own.items() if trait in its_traits]

    def corridors() -> Corridors:
        return ((listed[n], having(n)) for n in commonest if n < len(listed))

    shared = [Shared(worth[n], n, frozenset(having(n))) for n in commonest[:CONSIDERED] if counts[n] >= FEWEST]
    heading = _heading(visit, _wished(visit, list(own)) + shared, len(own), number)
    names = [listed[n].name for n in commonest[:CONSIDERED] if n < len(listed)]
    return Theme(heading or _painters(corridors(), len(own)), names, _onward(plan, corridors()))


def _wished(visit: Visit, paintings: list[int]) -> list[Shared]:
    wanted = [thing for thing in visit.hints.wished if not thing.avoided]
    answers = [
        (each.text, frozenset(compress(paintings, each.strengths(np.array(paintings, int)) >= CLEAR)))
        for each in wanted
    ]
    return [Shared(SEEN_WORTH + 1, text, found) for text, found in answers if len(found) >= FEWEST]


def _heading(visit: Visit, shared: list[Shared], size: int, number: int) -> str:
    """One thing that most of the room has, or two that most of it has between them."""
    true: list[tuple[float, int, tuple[Shared, ...]]] = [
        (count / size + WORTH * each.worth, count, (each,))
        for each in shared
        if (count := len(each.paintings)) >= MOSTLY * size
    ]
    for one, other in combinations([each for each in shared if _can_pair(visit, each.what)], 2):
        count = len(one.paintings | other.paintings)
        if count >= MOSTLY * size and count - max(len(one.paintings), len(other.paintings)) >= FEWEST:
            true.append((count / size + WORTH * (one.worth + other.worth) / 2 + FOR_TWO_THINGS, count, (one, other)))
    if not true:
        return ""
    true.sort(key=lambda each: -each[0])
    best = [each for each in true[:2] if each[0] > true[0][0] - NEARLY_AS_GOOD]
    _merit, count, things = best[(number - 1) % len(best)]
    first, *second = (_name(visit, thing.what) for thing in things)
    named = _("%(one)s and %(other)s") % {"one": first, "other": second[0]} if second else first
    return capfirst(named if count == size else _("%(things)s, mostly") % {"things": named})


def _can_pair(visit: Visit, what: int | str) -> bool:
    trait = None if isinstance(what, str) else trait_at(visit.plan, what)
    return trait.kind.name in PAIRED_KINDS if isinstance(trait, Corridor) else not isinstance(trait, Measured)


def _name(visit: Visit, what: int | str) -> str:
    if isinstance(what, str):
        return what
    trait = trait_at(visit.plan, what)
    return trait.name if isinstance(trait, Corridor) else str(trait.loved)


def _painters(corridors: Corridors, size: int) -> str:
    painters = [(corridor, hung) for corridor, hung in corridors if corridor.kind.name == "artist" and hung[1:]][:2]
    if len(painters) < 2 or sum(len(hung) for _corridor, hung in painters) == size:
        return _("A little of everything")
    return _("%(one)s, %(other)s and others") % {"one": painters[0][0].name, "other": painters[1][0].name}


def _onward(plan: FloorPlan, corridors: Corridors) -> list[tuple[Corridor, int]]:
    """Each of another kind, and shown by another painting."""
    onward: dict[int, Corridor] = {}
    kinds = set()
    for corridor, hung in corridors:
        if corridor.kind not in kinds and corridor.size >= len(hung) + WORTH_A_DOOR:
            if painting := next((pk for pk in presentable_list(plan, hung) if pk not in onward), None):
                onward[painting] = corridor
                kinds.add(corridor.kind)
            if len(onward) == DOORS:
                break
    return [(corridor, painting) for painting, corridor in onward.items()]
