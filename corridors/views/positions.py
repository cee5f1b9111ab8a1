"""A visitor's position in a walk. Addresses carry it, and a cookie remembers the last one for the lobby."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_POST

from corridors.arrivals import arrivals_at
from corridors.kinds import Corridor
from corridors.middleware import identity_of, visit_of
from corridors.plan import corridor_at
from corridors.room_walks import RoomWalk
from corridors.search.corridor import search_corridor
from corridors.visit import Visit, WalkLapsed
from corridors.walks import first_of
from museum.models import Painting
from museum.text import number_in
from visitors.identity import set_cookie
from visitors.rate_limits import TooFast

COOKIE = "spot"
REMEMBERED_DAYS = 30
# A rehang is offered if it would change the first so many unrated paintings.
NOTICEABLE = 12


@dataclass(frozen=True)
class CorridorWalk:
    """A corridor as it hangs in one walk, and the addresses that keep to that walk."""

    corridor: Corridor
    walk: RoomWalk
    grid: bool = False
    # The walk asked for is too old to replay. `walk` is the present one, where a place in the old order means nothing.
    lapsed: bool = False

    @classmethod
    def named_in(cls, visit: Visit, given: Mapping[str, Any], slug: str | None = None) -> "CorridorWalk | None":
        """From the parameters `in`, `walk` and `view` of an address or a form."""
        named = slug or given.get("in", "")
        try:
            corridor = corridor_at(visit.plan, named) or arrivals_at(visit.plan, named) or search_corridor(visit, named)
        except TooFast:
            if slug:
                raise
            return None  # A rating or a painting's page does without its corridor, sooner than be refused.
        if corridor is None:
            return None
        token, grid = given.get("walk"), given.get("view") == "grid"
        try:
            return cls(corridor, visit.resume(token) if token else visit.walk, grid)
        except WalkLapsed:
            # A corridor's own order is the same in every walk.
            return cls(corridor, visit.walk, grid, lapsed=not corridor.order)

    @property
    def token(self) -> str:
        """Addresses and forms pass a lapse on, so that the corridor's page knows to begin again."""
        return "lapsed" if self.lapsed else self.walk.token

    @property
    def _parameters(self) -> str:
        return f"walk={self.token}{'&view=grid' if self.grid else ''}"

    @property
    def query(self) -> str:
        """For a painting's address, so that its page knows the way back."""
        return f"?in={self.corridor.slug}&{self._parameters}"

    @cached_property
    def url(self) -> str:
        return f"{self.corridor.url}?{self._parameters}"

    def url_at(self, painting: int) -> str:
        return f"{self.url}&at={painting}#p{painting}"

    def would_rehang(self, visit: Visit) -> bool:
        """Whether the ratings given since the walk began would change the order of what is left to see."""
        then, now = self.walk, visit.walk
        if then is now or self.corridor.order:
            return self.lapsed
        paintings = visit.plan.hung
        if np.array_equal(then.ratings.of(paintings), now.ratings.of(paintings)):
            return False
        left = self.corridor.paintings[now.ratings.of(self.corridor.paintings) == 0]
        return not np.array_equal(first_of(then.order, left, NOTICEABLE), first_of(now.order, left, NOTICEABLE))


@dataclass(frozen=True)
class Position:
    here: CorridorWalk
    painting: Painting

    @property
    def url(self) -> str:
        return self.here.url_at(self.painting.pk)


@require_POST
def save_position(request: HttpRequest) -> HttpResponse:
    """The wall's script reports where the visitor stands. Safari would drop a cookie of its own after a week."""
    response = HttpResponse(status=204)
    here, painting = CorridorWalk.named_in(visit_of(request), request.POST), number_in(request.POST.get("at"))
    if identity_of(request).visitor and here and painting:
        remember(response, here, painting)
    return response


def remember(response: HttpResponseBase, here: CorridorWalk, painting: int) -> None:
    set_cookie(response, COOKIE, f"{here.corridor.slug}.{here.token}.{painting}", REMEMBERED_DAYS)


def forget(response: HttpResponseBase) -> None:
    response.delete_cookie(COOKIE, samesite="Lax")


def last_position(request: HttpRequest) -> Position | None:
    visit = visit_of(request)
    slug, walk, painting, *_ = [*request.COOKIES.get(COOKIE, "").split("."), "", ""]
    here = CorridorWalk.named_in(visit, {"in": slug, "walk": walk}) if identity_of(request).visitor else None
    found = visit.plan.paintings([number_in(painting) or 0]) if here else []
    return Position(here, found[0]) if here and found else None
