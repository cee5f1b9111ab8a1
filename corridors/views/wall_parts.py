"""The part of a corridor that one page shows: the next 24 paintings or, in For you, one room."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from corridors import cache
from corridors.doors import Door, best_seen_at, better_doors
from corridors.foreign_text import marked_within
from corridors.room_headings import Theme, theme_of
from corridors.rooms import NumberedRoom
from corridors.search.corridor import SearchCorridor
from corridors.views.fragments import render_shared
from corridors.views.positions import CorridorWalk
from corridors.visit import Visit
from corridors.walks import WalkPage
from recommender.engine.ratings import NEUTRAL

PAGE_SIZE = 24
UNHUNG_NAMED = 5


class WallPart(NamedTuple):
    paintings: list[int]
    # How many the count of positions starts from.
    before: int
    marks: Mapping[int, str]
    # Each with the number of paintings that come before it, rising.
    panels: list[tuple[int, SafeString]]
    # For corridor.html, as in `render_shared`.
    shared: dict[str, Hashable]
    personal: dict[str, str]


def plain_part(visit: Visit, here: CorridorWalk, at: int | None, after: int | None) -> WallPart:
    """The page that holds the painting `at`, or the one `after` a painting, or the first."""
    corridor, walk = here.corridor, here.walk
    if at:
        after = walk.page_start(corridor, PAGE_SIZE, at)
    page, panels = walk.page(corridor, PAGE_SIZE, after), []
    best_seen = best_seen_at(visit, walk, corridor, page, after)
    if best_seen is not None and (doors := better_doors(visit, corridor, NEUTRAL)):
        panels.append((best_seen, door_panel(visit, "visit/parts/best_seen.html", doors)))
    if not page.beyond and corridor.unhung_listed:
        few = tuple(visit.plan.records(corridor.unhung[:UNHUNG_NAMED].tolist()))
        shared: dict[str, Hashable] = {"plan": visit.plan, "corridor": corridor, "paintings": few}
        panels.append((len(page.paintings), render_shared("visit/parts/unhung_panel.html", shared)))
    if not page.beyond and corridor.size:
        panels.append((len(page.paintings), door_panel(visit, "visit/parts/end.html", better_doors(visit, corridor))))
    return WallPart(
        page.paintings,
        page.before,
        corridor.marks if isinstance(corridor, SearchCorridor) else {},
        panels,
        {"has_earlier": page.before > 0, "has_onward": page.beyond > 0},
        {
            "earlier": here.url_at(after) if after else "",
            "onward": f"{here.url}&after={page.paintings[-1]}" if page.paintings else "",
        },
    )


def room_part(visit: Visit, here: CorridorWalk, at: int | None, after: int | None) -> WallPart:
    """Likewise, for the room."""
    page, room = here.walk.room(here.corridor, at, after)
    if not page.paintings:
        return plain_part(visit, here, at, after)
    surprise = room.surprise if room else None
    theme = _theme(visit, tuple(page.paintings), surprise, room.number if room else 1)
    heading = marked_within(theme.heading, *theme.names)
    return WallPart(
        page.paintings,
        0,
        {surprise: "surprise"} if surprise else {},
        [(len(page.paintings), _room_end(visit, here, page, theme))],
        {"is_room": True},
        {"heading": heading, "room": _room_name(here, page, room), "room_size": str(len(page.paintings))},
    )


def door_panel(visit: Visit, template: str, doors: list[Door]) -> SafeString:
    return render_shared(template, {"plan": visit.plan, "doors": tuple(doors)})


@cache.cached_on_visit
def _theme(visit: Visit, paintings: tuple[int, ...], surprise: int | None, number: int) -> Theme:
    """Kept because it takes a tenth of the page's time."""
    return theme_of(visit, paintings, surprise, number)


def _room_name(here: CorridorWalk, page: WalkPage, room: NumberedRoom | None) -> str:
    if room:
        return _("Today’s room") if room.is_todays else _("Room %(number)d") % {"number": room.number}
    if here.walk.ratings.of(np.array(page.paintings)).all():
        return _("Already rated")
    return _("Another room") if page.before else _("Room %(number)d") % {"number": 1}


def _room_end(visit: Visit, here: CorridorWalk, page: WalkPage, theme: Theme) -> SafeString:
    plan, paintings, language = visit.plan, page.paintings, cache.wording()

    def make(keys: list[Any]) -> dict[Any, str]:
        shown = {painting.pk: painting for painting in plan.paintings([pk for _language, _corridor, pk in keys])}
        doors = {key: Door(key[1], key[1].url, (shown[key[2]],)) for key in keys if key[2] in shown}
        context = {"plan": plan, "kinds": True}
        return {key: render_to_string("visit/parts/sign.html", context | {"door": door}) for key, door in doors.items()}

    signs = cache.get_many(cache.markup, [(language, *onward) for onward in theme.onward], make)
    earlier = here.walk.page_before(here.corridor, 1, paintings[0]).paintings if page.before else []
    # The order falls from room to room, so the next is unlikely to be better than this one's best.
    is_past_best = len(visit.ratings.values) and visit.predictions.predicted(np.array(paintings)).max() < NEUTRAL
    return render_shared(
        "visit/parts/room_end.html",
        {"has_onward": page.beyond > 0, "has_earlier": bool(earlier), "is_past_best": bool(is_past_best)},
        signs=SafeString("".join(signs)),
        onward=f"{here.url}&after={paintings[-1]}",
        earlier=here.url_at(earlier[0]) if earlier else "",
    )
