"""A spot is a place in a walk. Addresses carry it, and a cookie remembers the last one for the lobby."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_POST

from corridors.former_addresses import corridor_at
from corridors.plan import Corridor
from corridors.views.pages import number_in
from corridors.visit import Visit, visit_of
from corridors.walks import Walk, WalkLapsed
from museum.models import Painting
from visitors.cookies import set_cookie

COOKIE = "spot"
REMEMBERED_DAYS = 30
# A rehang is offered if it would change the first so many unrated paintings.
NOTICEABLE = 12


@dataclass(frozen=True)
class CorridorWalk:
    """A corridor as it hangs in one walk."""

    corridor: Corridor
    walk: Walk
    grid: bool = False
    # The walk asked for is too old to replay. `walk` is the present one, where a place in the old order means nothing.
    lapsed: bool = False

    @classmethod
    def named_in(cls, visit: Visit, given: Mapping[str, Any], slug: str | None = None) -> "CorridorWalk | None":
        corridor = corridor_at(visit.plan, slug or given.get("in", ""))
        if corridor is None:
            return None
        token, grid = given.get("walk"), given.get("view") == "grid"
        try:
            return cls(corridor, visit.resume(token) if token else visit.walk, grid)
        except WalkLapsed:
            # The curator's order is the same in every walk.
            return cls(corridor, visit.walk, grid, lapsed=not corridor.curated)

    @property
    def token(self) -> str:
        """Addresses and forms pass a lapse on, so that the corridor's page knows to begin again."""
        return "lapsed" if self.lapsed else self.walk.token

    @property
    def _held(self) -> str:
        return f"walk={self.token}{'&view=grid' if self.grid else ''}"

    @property
    def query(self) -> str:
        """For a painting's address, so that its page knows the way back."""
        return f"?in={self.corridor.slug}&{self._held}"

    @property
    def url(self) -> str:
        return f"{self.corridor.url}?{self._held}"

    def url_at(self, painting: int) -> str:
        return f"{self.url}&at={painting}#p{painting}"

    def would_rehang(self, visit: Visit) -> bool:
        """Whether the ratings given since the walk began would change the order of what is left to see."""
        then, now = self.walk.order, visit.walk.order
        if then is now or self.corridor.curated:
            return self.lapsed
        if np.array_equal(then.ratings.paintings, now.ratings.paintings) and np.array_equal(
            then.ratings.values, now.ratings.values
        ):
            return False
        left = self.corridor.paintings[now.ratings.of(self.corridor.paintings) == 0]
        return not np.array_equal(_first(then.places(left)), _first(now.places(left)))


@dataclass(frozen=True)
class Position:
    here: CorridorWalk
    painting: Painting

    @property
    def url(self) -> str:
        return self.here.url_at(self.painting.pk)


def _first(places: np.ndarray) -> np.ndarray:
    few = np.argpartition(places, NOTICEABLE)[:NOTICEABLE] if len(places) > NOTICEABLE else np.arange(len(places))
    return np.asarray(few[np.argsort(places[few])])


@require_POST
def save_position(request: HttpRequest) -> HttpResponse:
    """The wall's script reports where the visitor stands. Safari would drop a cookie of its own after a week."""
    visit, response = visit_of(request), HttpResponse(status=204)
    here, painting = CorridorWalk.named_in(visit, request.POST), number_in(request.POST.get("at"))
    if visit.visitor and here and painting:
        remember(response, here, painting)
    return response


def remember(response: HttpResponseBase, here: CorridorWalk, painting: int) -> None:
    set_cookie(response, COOKIE, f"{here.corridor.slug}.{here.token}.{painting}", REMEMBERED_DAYS)


def forget(response: HttpResponseBase) -> None:
    response.delete_cookie(COOKIE, samesite="Lax")


def left_off(request: HttpRequest, visit: Visit) -> Position | None:
    slug, walk, painting, *_ = [*request.COOKIES.get(COOKIE, "").split("."), "", ""]
    here = CorridorWalk.named_in(visit, {"in": slug, "walk": walk}) if visit.visitor else None
    found = visit.plan.paintings([number_in(painting) or 0]) if here else []
    return Position(here, found[0]) if here and found else None
