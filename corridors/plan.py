"""The floor plan: which paintings hang in which corridor. It is the same for every visitor."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from django.core.validators import slug_re
from django.http import HttpRequest, HttpResponsePermanentRedirect

from corridors import cache
from corridors.kinds import FOR_YOU, KINDS, Corridor
from corridors.models import Page
from museum.models import Museum, Painting
from recommender.models import RecommenderSettings


class FloorPlan:
    def __init__(self) -> None:
        self.museum = Museum.load()
        self.settings = RecommenderSettings.load()
        self.pages = {page.kind: page for page in Page.objects.all()}
        self.has_sample = Painting.objects.hung().sample().exists()
        self.listed = [corridor for kind in KINDS.values() for corridor in kind.corridors()]
        self.corridors = {corridor.slug: corridor for corridor in self.listed}
        self.hung = self.corridors[FOR_YOU].paintings
        self._hung = set(self.hung.tolist())
        # Every corridor's paintings, one corridor after another, so that NumPy can work on all corridors at once.
        self.members = np.concatenate([corridor.paintings for corridor in self.listed])
        self.sizes = np.array([corridor.size for corridor in self.listed])
        self._starts = self.sizes.cumsum() - self.sizes
        self._kinds: dict[str, tuple[int, int]] = {}
        for place, corridor in enumerate(self.listed):
            self._kinds[corridor.kind.name] = self._kinds.get(corridor.kind.name, (place,))[0], place + 1

    def hangs(self, painting: int) -> bool:
        return painting in self._hung

    def paintings(self, ids: Sequence[int]) -> list[Painting]:
        """Those that hang, in the order given, in at most one query."""
        return cache.get_many(cache.paintings, [(self, pk) for pk in ids if pk in self._hung], self._read)

    def _read(self, keys: list[tuple["FloorPlan", int]]) -> dict[tuple["FloorPlan", int], Painting]:
        rows = Painting.objects.hung().labelled().in_bulk([pk for _plan, pk in keys])
        return {(self, pk): painting for pk, painting in rows.items()}

    def totals(self, values: np.ndarray) -> np.ndarray:
        """For each corridor in `listed`, the sum of values given for each of `members`."""
        return np.add.reduceat(values, self._starts, dtype=np.float32) if len(values) else np.zeros(len(self.listed))

    def span_of(self, kind: str) -> tuple[int, int]:
        """Where the corridors of that kind begin and end in `listed`."""
        return self._kinds.get(kind, (0, 0))

    def counts(self, kind: str, among: np.ndarray) -> tuple[list[Corridor], np.ndarray]:
        """The corridors of that kind, and how many paintings of each are marked in `among`, an array by painting id."""
        first, stop = self.span_of(kind)
        if first == stop:
            return [], np.zeros(0, np.int32)
        starts = self._starts[first:stop]
        members = self.members[starts[0] : starts[-1] + self.listed[stop - 1].size]
        return self.listed[first:stop], np.add.reduceat(among.take(members), starts - starts[0], dtype=np.int32)

    def corridors_of(self, painting: int) -> list[Corridor]:
        """In the order of `listed`."""
        return [self.listed[n] for n in self.places_of(painting)] if painting in self._hung else []

    def places_of(self, painting: int) -> list[int]:
        """Where the corridors of a hung painting are in `listed`."""
        places, starts = self._by_painting
        found: list[int] = places[starts[painting] : starts[painting + 1]].tolist()
        return found

    @cached_property
    def _by_painting(self) -> tuple[np.ndarray, np.ndarray]:
        """The places in `listed` of one painting's corridors after another's; and by id, where each one's begin."""
        places = self.corridors_at(np.argsort(self.members, kind="stable")).astype(np.int32)
        return places, np.concatenate([[0], np.bincount(self.members).cumsum()])

    def corridors_at(self, places: np.ndarray) -> np.ndarray:
        """For these places in `members`, their corridors' places in `listed`."""
        return np.asarray(self._starts.searchsorted(places, side="right") - 1)

    def subjects_of(self, painting: int) -> list[str]:
        """Their names as the catalogue spells them, without a query."""
        return [str(corridor.lazy_name) for corridor in self.corridors_of(painting) if corridor.kind.name == "subject"]


@cache.cached(cache.plans)
def floor_plan(revision: str) -> FloorPlan:
    """`revision` is the museum's, which changes with anything that a plan holds."""
    cache.forget_museum()
    return FloorPlan()


def corridor_at(plan: FloorPlan, slug: str) -> Corridor | None:
    """The corridor that has this slug, or had it. It comes from the floor plan, which holds no drafts."""
    if corridor := plan.corridors.get(slug):
        return corridor
    name, _, former = slug.partition("-")
    present = KINDS[name].present_key(former) if name in KINDS and slug_re.match(former) else None
    return plan.corridors.get(KINDS[name].slug(present)) if present else None


def redirect_if_moved(request: HttpRequest, plan: FloorPlan, slug: str) -> HttpResponsePermanentRedirect | None:
    """To the request's own address and query, with the present slug in place of a former one."""
    corridor = corridor_at(plan, slug)
    if corridor is None or corridor.slug == slug:
        return None
    return HttpResponsePermanentRedirect(request.get_full_path().replace(f"/{slug}", f"/{corridor.slug}", 1))
