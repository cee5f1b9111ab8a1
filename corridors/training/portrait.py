"""The portrait of a visitor's taste. It claims only what their own ratings show."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from django.utils.translation import gettext as _

from corridors.views.directory import HEADINGS
from corridors.views.doors import Doorway, doorways
from corridors.visit import Visit
from museum.models import Painting
from recommender.model.predictions import NEUTRAL
from visitors.models import Rating

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

KINDS = ("style", "colour", "artist")
PER_KIND = 3
LIKED_SHOWN = 5
# A corridor's mean starts from this many neutral ratings, so that one lucky painting does not lead.
DOUBT = 2
# With fewer liked paintings than this, a liking is only a guess.
ENOUGH = 3


@dataclass(frozen=True)
class Liking:
    door: Doorway
    rated: int
    liked: int

    @property
    def evidence(self) -> str:
        sure = self.liked >= ENOUGH and self.liked >= 0.7 * self.rated
        words = (
            _("Clearly: you liked %(liked)d of %(rated)d") if sure else _("Perhaps: you liked %(liked)d of %(rated)d")
        )
        return words % {"liked": self.liked, "rated": self.rated}


@dataclass(frozen=True)
class Portrait:
    rated: int
    liked: list[Painting]
    sections: list[tuple["StrOrPromise", list[Liking]]]


def portrait_of(visit: Visit) -> Portrait:
    predictions = visit.walk.predictions
    corridors, own = visit.plan.listed, predictions.ratings.of(visit.plan.members)
    rated, liked, total = map(visit.plan.totals, (own > 0, own >= Rating.Value.GOOD, own))
    warmth = (total - NEUTRAL * rated) / (rated + DOUBT)
    warm = [n for n in np.argsort(-warmth, kind="stable").tolist() if warmth[n] > 0]
    chosen = [n for kind in KINDS for n in [n for n in warm if corridors[n].kind == kind][:PER_KIND]]
    doors = doorways(visit, [corridors[n] for n in chosen], 1)
    likings = [Liking(door, int(rated[n]), int(liked[n])) for n, door in zip(chosen, doors, strict=True)]
    sections = [(HEADINGS[kind], [each for each in likings if each.door.corridor.kind == kind]) for kind in KINDS]
    given = predictions.ratings
    best = [n for n in np.argsort(-given.values, kind="stable")[:LIKED_SHOWN] if given.values[n] > NEUTRAL]
    return Portrait(
        len(given.values),
        visit.plan.paintings(given.paintings[best].tolist()),
        [section for section in sections if section[1]],
    )
