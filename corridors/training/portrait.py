"""The portrait of a visitor's taste. It claims only what their own ratings show."""

from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from corridors.doors import WORTH_A_DOOR, Door, doors_to
from corridors.kinds import KINDS
from corridors.visit import Visit
from museum.models import Painting
from recommender.engine.ratings import NEUTRAL
from visitors.models import Rating

PER_KIND = 3
LIKED_SHOWN = 5
# A corridor's mean starts from this many neutral ratings, so that one lucky painting does not lead.
NEUTRAL_START = 2
# A liking is clear once they have liked so many of a corridor's paintings, and this share of those they rated.
CLEAR_COUNT, CLEAR_SHARE = 3, 0.7


@dataclass(frozen=True)
class Liking:
    door: Door
    rated: int
    liked: int

    @property
    def evidence(self) -> str:
        if self.liked >= max(CLEAR_COUNT, CLEAR_SHARE * self.rated):
            return _("Clearly: you liked %(liked)d of %(rated)d") % vars(self)
        return _("Perhaps: you liked %(liked)d of %(rated)d") % vars(self)


@dataclass(frozen=True)
class Portrait:
    rated: int
    liked: list[Painting]
    # Those of one kind of corridor stand together, the strongest first.
    likings: list[Liking]


def portrait_of(visit: Visit) -> Portrait:
    plan, given = visit.plan, visit.ratings
    own = given.of(plan.members)
    rated, liked, total = map(plan.totals, (own > 0, own >= Rating.Value.GOOD, own))
    above_neutral = (total - NEUTRAL * rated) / (rated + NEUTRAL_START)
    favoured = np.argsort(-above_neutral, kind="stable")[: (above_neutral > 0).sum()].tolist()
    favoured = [n for n in favoured if not plan.listed[n].kind.numerous or plan.listed[n].size >= WORTH_A_DOOR]
    kinds = [kind for kind in KINDS.values() if kind.worth]
    chosen = [n for kind in kinds for n in [n for n in favoured if plan.listed[n].kind is kind][:PER_KIND]]
    doors = doors_to(visit, [plan.listed[n] for n in chosen], 1)
    best = [n for n in np.argsort(-given.values, kind="stable")[:LIKED_SHOWN] if given.values[n] > NEUTRAL]
    return Portrait(
        len(given.values),
        plan.paintings(given.paintings[best].tolist()),
        [Liking(door, int(rated[n]), int(liked[n])) for n, door in zip(chosen, doors, strict=True)],
    )
