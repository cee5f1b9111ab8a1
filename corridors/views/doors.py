"""Doors: a corridor's name, with a glimpse of the paintings that this visitor would meet first."""

import colorsys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from corridors.lobby import Door, best_doors
from corridors.plan import FOR_YOU, Corridor, FloorPlan
from corridors.views.fragments import per_plan
from corridors.visit import Visit
from museum.models import Painting

KIND_NAMES = {
    FOR_YOU: _("The whole collection"),
    "exhibition": _("Exhibition"),
    "style": _("Style"),
    "colour": _("Colour"),
    "genre": _("Subject"),
    "period": _("Period"),
    "artist": _("Artist"),
}
# The paints that walls come in, round the colour wheel; base.css mixes them.
TONES = ("red", "ochre", "green", "teal", "blue", "plum")
_TONE_ENDS = (20, 65, 150, 200, 260, 335)
# Old varnish is ochre, and would be lost against it.
_FLATTERING = tuple(tone for tone in TONES if tone != "ochre")
# A smaller corridor gets a door only where there is no larger one to show.
WORTH_A_DOOR = 3
# Doors inside a corridor are chosen from so many of the best.
ALTERNATIVES = 24


@dataclass(frozen=True)
class Doorway:
    corridor: Corridor
    url: str
    paintings: list[Painting]


def tone_of(corridor: Corridor) -> str:
    """The paint on a corridor's walls: the nearest to its swatch, or one that its address fixes."""
    if corridor.swatch:
        hue, _lightness, saturation = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(corridor.swatch[1:])))
        return TONES[sum(hue * 360 >= end for end in _TONE_ENDS) % len(TONES)] if saturation > 0.1 else "stone"
    if corridor.kind == FOR_YOU:
        return "stone"
    return _FLATTERING[zlib.crc32(corridor.slug.encode()) % len(_FLATTERING)]


def doorways(visit: Visit, corridors: Sequence[Corridor], glimpse: int = 3) -> list[Doorway]:
    """In at most one query."""
    firsts = [visit.walk.page(corridor, glimpse).paintings for corridor in corridors]
    found = {painting.pk: painting for painting in visit.plan.paintings([pk for ids in firsts for pk in ids])}
    # Only those with ratings need the walk named; crawlers are spared an address for each model.
    query = f"?walk={visit.walk.token}" if visit.visitor else ""
    return [
        Doorway(corridor, corridor.url + query, [found[pk] for pk in ids if pk in found])
        for corridor, ids in zip(corridors, firsts, strict=True)
    ]


def with_own_leads(doors: list[Doorway], shown: Sequence[Painting] = ()) -> list[Doorway]:
    """Each door puts first a painting that no door before it has shown, where it can."""
    met = set(shown)
    varied = []
    for door in doors:
        varied.append(replace(door, paintings=sorted(door.paintings, key=met.__contains__)))
        met.update(varied[-1].paintings[:1])
    return varied


def better_doors(visit: Visit, leaving: str, beating: float = 0, count: int = 3) -> list[Corridor]:
    """Other corridors with something left to see, where more than the rating `beating` is expected."""
    # Ranking reads the whole museum, which a short corridor's page should not pay for twice.
    ranked = visit.walk.remember("alternatives", lambda: _alternatives(visit))
    better = (door.corridor for door in ranked if door.promise > beating)
    return [corridor for corridor in better if corridor.slug not in (leaving, FOR_YOU)][:count]


def _alternatives(visit: Visit) -> list[Door]:
    best = best_doors(visit.plan, visit.walk.predictions, count=ALTERNATIVES)
    return sorted((door for door in best if door.unseen), key=lambda door: door.unseen < WORTH_A_DOOR)


@per_plan
def _signs(plan: FloorPlan, template: str, *signs: tuple[Corridor, tuple[Painting, ...]]) -> SafeString:
    doors = [Doorway(corridor, corridor.url, list(paintings)) for corridor, paintings in signs]
    return render_to_string(template, {"plan": plan, "doors": doors})


def signpost(visit: Visit, template: str, corridors: Sequence[Corridor]) -> SafeString:
    """A few doors inside a corridor's page, where no template may be rendered for each request."""
    doors = with_own_leads(doorways(visit, corridors))
    return _signs(visit.plan, template, *((door.corridor, tuple(door.paintings[:1])) for door in doors))
