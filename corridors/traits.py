"""Traits: what paintings can have in common. Reasons and the portrait name nothing else.

A trait is a number: a corridor's place in the floor plan or, after those, a sight's place in `SIGHTS`. So what is said
of labels is never older than the catalogue.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.utils.text import slugify
from numpy.typing import NDArray

from corridors import cache
from corridors.kinds import KINDS, Corridor
from corridors.plan import FloorPlan
from recommender.model.store import Model
from recommender.pictures.sights import MEASURED, SEEN, SIGHTS, Measured, Seen

Trait = Corridor | Seen | Measured
# As `Kind.worth`.
SEEN_WORTH, MEASURED_WORTH = 3, 2
# What more of the collection has than this says nothing about a painting.
COMMONEST = 0.6
PAINTINGS_KEPT = 10_000
# By a sight's word, the genre that says the same.
GENRES = {"Portraits": "portrait", "Landscapes": "landscape", "Seascapes": "marine", "Still life": "still life"}


class Traits(NamedTuple):
    # For each trait, how much it says that two paintings share it. The rarer says more, and at 0 it is never named.
    worth: list[float]
    # Those of a painting that are worth naming, by its id. One that does not hang has none.
    of: Callable[[int], frozenset[int]]


@cache.cached(cache.traits)
def traits_in(plan: FloorPlan, model: Model) -> Traits:
    sights, position_by_id, first_sight = model.sights, model.position_by_id, len(plan.listed)
    worth, merged = _worth(plan, sights), {}
    for number, sight in enumerate(SEEN, first_sight):
        # So that nothing is named twice, a sight gives way to its own subject, and takes in its genre.
        if _corridor_named(plan, "subject", sight.word):
            worth[number] = 0
        elif worth[number] and (genre := _corridor_named(plan, "genre", GENRES.get(sight.word, ""))):
            merged[plan.listed.index(genre)] = number

    # Looking up a page's paintings afresh would double the time that its reasons take.
    @lru_cache(PAINTINGS_KEPT)
    def of(painting: int) -> frozenset[int]:
        if not plan.hangs(painting):
            return frozenset()
        position = position_by_id[min(painting, len(position_by_id) - 1)]
        bits = int(sights[position]) if position >= 0 else 0
        shown = [first_sight + bit for bit in range(bits.bit_length()) if bits >> bit & 1]
        # Nothing that is said of Rubens is true of a painting after Rubens.
        labelled = [place for place in plan.hanging.places_of(painting) if painting not in plan.listed[place].qualified]
        return frozenset(merged.get(trait, trait) for trait in labelled + shown if worth[trait])

    return Traits(worth, of)


def _worth(plan: FloorPlan, sights: NDArray[np.int64]) -> list[float]:
    sizes = np.append(plan.hanging.sizes, [np.count_nonzero(sights & 1 << bit) for bit in range(len(SIGHTS))])
    shares = sizes.clip(1) / max(len(plan.hung), 1)
    kinds = [each.kind.worth for each in plan.listed] + [SEEN_WORTH] * len(SEEN) + [MEASURED_WORTH] * len(MEASURED)
    named = (np.array(kinds) > 0) & (shares <= COMMONEST) & (sizes > 1)
    worth: list[float] = ((kinds - np.log(shares.clip(0.02)) / 4) * named).tolist()
    return worth


def _corridor_named(plan: FloorPlan, kind: str, name: str) -> Corridor | None:
    return plan.corridors.get(KINDS[kind].slug(slugify(name)))


def trait_at(plan: FloorPlan, number: int) -> Trait:
    return plan.listed[number] if number < len(plan.listed) else SIGHTS[number - len(plan.listed)]
