"""The floor plan: which paintings hang in which corridor. Each process keeps one until the museum changes."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from corridors.models import Exhibit, Exhibition, Page
from corridors.periods import period_of
from museum.models import Artist, Museum, Painting, Style
from museum.text import distinct_slug
from recommender.model.predictions import Ids
from recommender.models import ColourCorridor, RecommenderSettings

FOR_YOU = "for-you"
PAINTINGS_KEPT = 10_000
_drawing = threading.Lock()


@dataclass(frozen=True, eq=False)
class Corridor:
    slug: str
    kind: str
    name: str
    paintings: Ids
    # An artist's dates, a period's years or an exhibition's wall text.
    note: str = ""
    swatch: str = ""
    # The curator's order, where it overrides the visitor's. Withdrawn paintings keep their place in it.
    curated: dict[int, int] | None = None
    # Folded spellings that a curator merged or renamed away.
    aliases: Sequence[str] = ()

    @property
    def size(self) -> int:
        return len(self.paintings)

    @property
    def url(self) -> str:
        return f"/corridors/{self.slug}/"


class FloorPlan:
    def __init__(self) -> None:
        self.museum = Museum.load()
        self.settings = RecommenderSettings.load()
        self.pages = {page.kind: page for page in Page.objects.all()}
        self.has_sample = Painting.objects.hung().sample().exists()
        self.corridors = {corridor.slug: corridor for corridor in _draw_corridors()}
        self.listed = list(self.corridors.values())
        # Every corridor's paintings, one corridor after another.
        self.members = np.concatenate([corridor.paintings for corridor in self.listed])
        self._starts = np.cumsum([0, *(corridor.size for corridor in self.listed[:-1])])
        self.hung = self.corridors[FOR_YOU].paintings
        self._hung = set(self.hung.tolist())
        self._paintings: dict[int, Painting] = {}

    def hangs(self, painting: int) -> bool:
        return painting in self._hung

    def paintings(self, ids: Sequence[int]) -> list[Painting]:
        """Those that hang, in the order given, in at most one query. Shared between requests: do not alter them."""
        if len(self._paintings) > PAINTINGS_KEPT:
            self._paintings = {}
        kept = self._paintings
        if missing := [pk for pk in ids if pk not in kept and pk in self._hung]:
            kept.update(Painting.objects.hung().labelled().in_bulk(missing))
        return [kept[pk] for pk in ids if pk in kept]

    def totals(self, values: np.ndarray) -> np.ndarray:
        """For each corridor in `listed`, the sum of values given for each of `members`."""
        return np.add.reduceat(values, self._starts, dtype=np.float32) if len(values) else np.zeros(len(self.listed))

    def corridors_of(self, painting: int) -> list[Corridor]:
        places = np.flatnonzero(self.members == painting)
        return [self.listed[n - 1] for n in self._starts.searchsorted(places, side="right")]


@lru_cache(maxsize=1)
def _plan(revision: str) -> FloorPlan:
    return FloorPlan()


def floor_plan(revision: str) -> FloorPlan:
    with _drawing:
        return _plan(revision)


def _draw_corridors() -> Iterator[Corridor]:
    fields = ("pk", "style", "picture__features__colour_corridor", "genre", "year_from", "year_to", "artist")
    rows = list(Painting.objects.hung().order_by("pk").values_list(*fields))
    ids, styles, colours, genres, first, last, artists = zip(*rows, strict=True) if rows else [()] * len(fields)

    hung = np.array(ids, np.int64)
    yield Corridor(FOR_YOU, FOR_YOU, _("For you"), hung)
    yield from _exhibitions(hung)
    groups, aliases = _group(ids, styles), _aliases(Style)
    for pk, slug, name in Style.objects.values_list("pk", "slug", "name"):
        if pk in groups:
            yield Corridor(f"style-{slug}", "style", name, groups[pk], aliases=aliases[pk])
    groups = _group(ids, colours)
    for colour in ColourCorridor.objects.filter(pk__in=groups).order_by("pk"):
        yield Corridor(f"colour-{colour.pk}", "colour", colour.name, groups[colour.pk], swatch=colour.swatch)
    slugs = {genre: distinct_slug(genre) for genre in sorted(set(genres))}
    names = {slug: capfirst(genre) for genre, slug in slugs.items()}
    for slug, members in sorted(_group(ids, map(slugs.get, genres)).items()):
        yield Corridor(f"genre-{slug}", "genre", str(names[slug]), members)
    for period, members in sorted(_group(ids, map(period_of, first, last)).items()):
        yield Corridor(f"period-{period.slug}", "period", period.name, members, note=period.years)
    groups, aliases = _group(ids, artists), _aliases(Artist)
    for pk, slug, name, dates in Artist.objects.values_list("pk", "slug", "name", "dates"):
        if pk in groups:
            yield Corridor(f"artist-{slug}", "artist", name, groups[pk], note=dates, aliases=aliases[pk])


def _aliases(model: type[Artist | Style]) -> dict[int, list[str]]:
    aliases = defaultdict(list)
    for pk, key in model.objects.filter(aliases__isnull=False).values_list("pk", "aliases__key"):
        aliases[pk].append(key)
    return aliases


def _exhibitions(hung: Ids) -> Iterator[Corridor]:
    rows = list(Exhibit.objects.filter(exhibition__published=True).values_list("painting", "exhibition"))
    groups = _group([row[0] for row in rows], [row[1] for row in rows])
    for show in Exhibition.objects.filter(pk__in=groups).order_by("-pk"):
        chosen = groups[show.pk]
        order = {pk: place for place, pk in enumerate(chosen.tolist())}
        curated = order if show.order == Exhibition.Order.CURATOR else None
        if len(members := chosen[np.isin(chosen, hung)]):
            yield Corridor(f"exhibition-{show.slug}", "exhibition", show.title, members, show.wall_text, "", curated)


def _group(ids: Iterable[int], labels: Iterable[Any]) -> dict[Any, Ids]:
    groups = defaultdict(list)
    for pk, label in zip(ids, labels, strict=True):
        if label:
            groups[label].append(pk)
    return {label: np.array(members, np.int64) for label, members in groups.items()}
