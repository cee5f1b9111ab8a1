"""Traits: what paintings can have in common. Reasons and the portrait name nothing else.

A trait is a number: a corridor's place in the floor plan or, after those, a sight's place in `SIGHTS`. So what is said
of labels is never older than the catalogue.
"""

from functools import lru_cache

import numpy as np
from django.utils.text import slugify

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


class Traits:
    def __init__(self, plan: FloorPlan, model: Model) -> None:
        self._plan, self._sights, self._position_by_id = plan, model.sights, model.position_by_id
        sizes = np.append(plan.sizes, [np.count_nonzero(model.sights & 1 << bit) for bit in range(len(SIGHTS))])
        shares = sizes.clip(1) / max(len(plan.hung), 1)
        kinds = [each.kind.worth for each in plan.listed] + [SEEN_WORTH] * len(SEEN) + [MEASURED_WORTH] * len(MEASURED)
        named = (np.array(kinds) > 0) & (shares <= COMMONEST) & (sizes > 1)
        # For each trait, how much it says that two paintings share it. The rarer says more.
        self.worth: list[float] = ((kinds - np.log(shares.clip(0.02)) / 4) * named).tolist()
        self._merged: dict[int, int] = {}
        for number, sight in enumerate(SEEN, len(plan.listed)):
            # So that nothing is named twice, a sight gives way to its own subject, and takes in its genre.
            if _corridor_named(plan, "subject", sight.word):
                self.worth[number] = 0
            elif self.worth[number] and (genre := _corridor_named(plan, "genre", GENRES.get(sight.word, ""))):
                self._merged[plan.listed.index(genre)] = number
        # Looking up a page's paintings afresh would double the time that its reasons take.
        self.of = lru_cache(PAINTINGS_KEPT)(self._of)

    def _of(self, painting: int) -> frozenset[int]:
        """Those worth naming. A painting that does not hang has none."""
        if not self._plan.hangs(painting):
            return frozenset()
        traits = self._plan.places_of(painting)
        position = self._position_by_id[min(painting, len(self._position_by_id) - 1)]
        bits = int(self._sights[position]) if position >= 0 else 0
        traits += [len(self._plan.listed) + bit for bit in range(bits.bit_length()) if bits >> bit & 1]
        return frozenset(self._merged.get(trait, trait) for trait in traits if self.worth[trait])


def _corridor_named(plan: FloorPlan, kind: str, name: str) -> Corridor | None:
    return plan.corridors.get(KINDS[kind].slug(slugify(name)))


@cache.cached(cache.traits)
def traits_in(plan: FloorPlan, model: Model) -> Traits:
    return Traits(plan, model)


def trait_at(plan: FloorPlan, number: int) -> Trait:
    return plan.listed[number] if number < len(plan.listed) else SIGHTS[number - len(plan.listed)]
