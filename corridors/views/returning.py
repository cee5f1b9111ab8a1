"""What the lobby offers a visitor who was here on an earlier day: today's room, and what has arrived since."""

from typing import NamedTuple

from django.http import HttpRequest

from corridors.arrivals import arrivals_since
from corridors.covers import glimpses, presentable_list
from corridors.doors import Door
from corridors.kinds import FOR_YOU, Corridor
from corridors.middleware import identity_of, visit_of
from corridors.room_headings import theme_of
from museum.models import Painting

SHOWN = 4


class WelcomeBack(NamedTuple):
    today: Door | None
    heading: str
    arrivals: Door | None

    @property
    def paintings(self) -> list[Painting]:
        return [painting for door in (self.today, self.arrivals) if door for painting in door.paintings]


def welcome_back(request: HttpRequest, elsewhere: list[Painting]) -> WelcomeBack | None:
    """No painting is shown twice, nor one that is `elsewhere` on the page."""
    visit, since = visit_of(request), identity_of(request).last_visit
    if since is None:
        return None
    plan, taken = visit.plan, {painting.pk for painting in elsewhere}

    def door(corridor: Corridor, candidates: list[int]) -> Door:
        candidates = presentable_list(plan, candidates)
        shown = [pk for pk in candidates if pk not in taken][:SHOWN] or candidates[:1]
        taken.update(shown)
        return Door(corridor, f"{corridor.url}?walk={visit.token}", tuple(plan.paintings(shown)))

    new = arrivals_since(plan, since)
    arrivals = door(new, glimpses(visit, new, SHOWN + 1)) if new.size else None
    page, room = visit.walk.room(plan.corridors[FOR_YOU], None, None)
    if room and room.is_todays:
        heading = theme_of(visit, page.paintings, room.surprise, room.number).heading
        return WelcomeBack(door(plan.corridors[FOR_YOU], page.paintings), heading, arrivals)
    return WelcomeBack(None, "", arrivals) if arrivals else None
