"""The floor plan: which paintings hang in which corridor. It is the same for every visitor."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from django.core.validators import slug_re
from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpRequest, HttpResponsePermanentRedirect

from corridors import cache
from corridors.kinds import KINDS, Corridor
from corridors.membership import Membership
from corridors.models import Page
from museum.images import PublicImage
from museum.images.rights import has_image, limited_pictures
from museum.languages import active_code
from museum.models import FurtherImage, FurtherMaker, LabelField, Museum, Painting
from museum.models.makers import Maker, byline
from museum.models.translations import Translatable
from recommender.model.predictions import Ids
from recommender.models import RecommenderSettings

Row = TypeVar("Row", bound=Translatable)
PaintingKey = tuple["FloorPlan", str, int]


class FloorPlan:
    def __init__(self) -> None:
        self._museum = Museum.load()
        self.revision, self.languages = self._museum.revision, self._museum.languages
        self._translated: dict[tuple[Translatable, str], Any] = {}
        self.settings = RecommenderSettings.load()
        self.pages = {page.kind: page for page in Page.objects.all()}
        self._label_fields = list(LabelField.objects.filter(public=True))
        self.has_sample = Painting.objects.hung().sample().exists()
        # Out of training and covers.
        self.kept_out = set(Painting.objects.filter(kept_out=True).values_list("pk", flat=True))
        self._limited = limited_pictures(self.revision)
        # Only these paintings take a query for their further makers or images.
        self._several_makers = set(FurtherMaker.objects.order_by().values_list("painting", flat=True))
        self._several_images = set(FurtherImage.objects.order_by().values_list("painting", flat=True))
        self._arrange([corridor for kind in KINDS.values() for corridor in kind.corridors(self.languages)])

    def _arrange(self, corridors: list[Corridor]) -> None:
        """The first is `for-you`, which says which paintings hang."""
        self.hung, self.unhung = corridors[0].paintings, corridors[0].unhung
        self.published: Ids = np.sort(corridors[0].published)
        self._hung, self._unhung = set(self.hung.tolist()), set(self.unhung.tolist())
        if self._unhung:
            is_hung = np.bincount(self.hung, minlength=self.published[-1] + 2) > 0
            corridors[1:] = [_set_apart(corridor, is_hung) for corridor in corridors[1:]]
        # By slug: all that have a published painting, and those of them that have a page.
        self.catalogued = {corridor.slug: corridor for corridor in corridors}
        self.corridors = {slug: each for slug, each in self.catalogued.items() if each.size or each.kind.always_open}
        # Those in which something hangs, after `for-you`.
        self.listed = corridors[:1] + [corridor for corridor in corridors[1:] if corridor.size]
        self.hanging = Membership(self.listed, [corridor.paintings for corridor in self.listed])
        self.catalogue = Membership(corridors, [each.published for each in corridors]) if self._unhung else self.hanging

    @property
    def museum(self) -> Museum:
        return self.translated(self._museum)

    @property
    def label_fields(self) -> list[LabelField]:
        return [self.translated(field) for field in self._label_fields]

    def translated(self, row: Row) -> Row:
        """One of the few rows that the plan itself holds, in the active language."""
        if (key := (row, active_code())) not in self._translated:
            self._translated[key] = row.translated(self.languages)
        return cast(Row, self._translated[key])

    def hangs(self, painting: int) -> bool:
        return painting in self._hung

    def paintings(self, ids: Sequence[int]) -> list[Painting]:
        """Those that hang, in the order given and in the active language."""
        return self.records([pk for pk in ids if pk in self._hung])

    def records(self, ids: Sequence[int]) -> list[Painting]:
        """Those that are published, with an image or without."""
        language = active_code()
        keys = [(self, language, pk) for pk in ids if pk in self._hung or pk in self._unhung]
        return cache.get_many(cache.paintings, keys, self._read)

    def _read(self, keys: list[PaintingKey]) -> dict[PaintingKey, Painting]:
        """In one query, and one more if some have several makers, or images."""
        rows = Painting.objects.published().labelled().in_bulk([pk for _plan, _language, pk in keys])
        if joint := [rows[pk] for pk in self._several_makers.intersection(rows)]:
            prefetch_related_objects(joint, Prefetch("further_makers", FurtherMaker.objects.select_related("artist")))
        if several := [rows[pk] for pk in self._several_images.intersection(rows)]:
            prefetch_related_objects(
                several, Prefetch("further_images", FurtherImage.objects.select_related("picture"))
            )
        # One may have lost its image since the plan was made.
        kept = [key for key in keys if key[2] in rows and (has_image(rows[key[2]]) or key[2] in self._unhung)]
        return {key: self.in_language(rows[key[2]]) for key in kept}

    def in_language(self, painting: Painting) -> Painting:
        """One that has just been read, with its makers and style in the active language too."""
        for row in (painting, *(painting.further_makers.all() if painting.pk in self._several_makers else ())):
            row.artist = row.artist and row.artist.translated(self.languages)
        painting.style = painting.style and painting.style.translated(self.languages)
        return painting.translated(self.languages)

    def makers(self, painting: Painting) -> list[Maker]:
        """As `painting.makers`, without a query. So are the next three."""
        if painting.pk in self._several_makers or not painting.artist:
            return painting.makers
        return [Maker(painting.artist, painting.artist_qualifier, painting.artist_role)]

    def byline(self, painting: Painting) -> str:
        return byline(self.makers(painting))

    def image(self, painting: Painting) -> PublicImage:
        """The leading image of one that hangs."""
        return PublicImage(painting, self._museum, self._limited)

    def images(self, painting: Painting) -> list[PublicImage]:
        """All that visitors may see, the leading one first."""
        if not self.hangs(painting.pk):
            return []
        further = painting.further_images.all() if painting.pk in self._several_images else ()
        return [PublicImage(painting, self._museum, self._limited, each) for each in (None, *further)]

    def for_other_sites(self, paintings: Ids) -> Ids:
        """Those of the hung paintings whose leading image may be in a social preview, or in IIIF."""
        return paintings[~np.isin(paintings, self._kept_here)] if self._limited else paintings

    @cached_property
    def _kept_here(self) -> Ids:
        kept = {picture for picture, terms in self._limited.items() if not terms.allowed.other_sites}
        return np.array(
            [pk for pk, picture in Painting.objects.hung().values_list("pk", "picture") if picture in kept], np.int64
        )

    def corridors_of(self, painting: int) -> list[Corridor]:
        """Those of `catalogued` that a published painting belongs to, in their order."""
        return [self.catalogue.corridors[place] for place in self.catalogue.places_of(painting)]

    def subjects_of(self, painting: int) -> list[str]:
        """Their names as the catalogue or a translator spells them, without a query."""
        return [str(corridor.lazy_name) for corridor in self.corridors_of(painting) if corridor.kind.name == "subject"]


def _set_apart(corridor: Corridor, is_hung: np.ndarray) -> Corridor:
    hangs = is_hung.take(corridor.paintings, mode="clip")
    return replace(corridor, paintings=corridor.paintings[hangs], unhung=corridor.paintings[~hangs])


@cache.cached(cache.plans)
def floor_plan(revision: str) -> FloorPlan:
    """`revision` is the museum's, which changes with anything that a plan holds."""
    cache.forget_museum()
    return FloorPlan()


def corridor_at(plan: FloorPlan, slug: str, among: Mapping[str, Corridor] | None = None) -> Corridor | None:
    """The corridor that has this slug, or had it. It comes from the floor plan, which holds no drafts."""
    corridors = among or plan.corridors
    if corridor := corridors.get(slug):
        return corridor
    name, _, former = slug.partition("-")
    present = KINDS[name].present_key(former) if name in KINDS and slug_re.match(former) else None
    return corridors.get(KINDS[name].slug(present)) if present else None


def redirect_if_moved(request: HttpRequest, plan: FloorPlan, slug: str) -> HttpResponsePermanentRedirect | None:
    """To the request's own address and query, with the present slug in place of a former one."""
    corridor = corridor_at(plan, slug)
    if corridor is None or corridor.slug == slug:
        return None
    return HttpResponsePermanentRedirect(request.get_full_path().replace(f"/{slug}", f"/{corridor.slug}", 1))
