"""Paintings as IIIF Presentation 3 manifests, and corridors as collections. The same for every visitor."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.urls import reverse

from corridors.iiif.language_maps import LanguageMap, as_html, in_each, mapped, of_row, plain, side_by_side
from corridors.kinds import FOR_YOU, Corridor
from corridors.labels import named_rows, public_room
from corridors.plan import FloorPlan
from museum.images import PublicImage
from museum.images.sizes import THUMBNAIL
from museum.licences import licence_address
from museum.models import Painting
from museum.models.fields import CatalogueField, Shown, fields_shown
from museum.models.translations import Translatable
from museum.qualifiers import attribution
from museum.rich_text import as_plain

CONTEXT = "http://iiif.io/api/presentation/3/context.json"
# A larger corridor is a collection of parts, each of this many paintings.
PART = 1000

Json = dict[str, Any]


def part_numbers(size: int) -> range:
    """Empty for so few paintings as fit in one document."""
    return range(1, math.ceil(size / PART) + 1) if size > PART else range(0)


@dataclass(frozen=True)
class Publisher:
    """It leaves out every image that other sites may not show."""

    plan: FloorPlan
    # The scheme and host that every address begins with.
    site: str

    def manifest(self, painting: Painting) -> Json:
        images = [image for image in self.plan.images(painting) if image.allowed.other_sites]
        statement = [painting.credit or self.plan.museum.name, painting.rights]
        return _without_blanks(
            {
                "@context": CONTEXT,
                **self._manifest_reference(painting),
                "summary": as_html(mapped(self._own(painting, "description"), as_plain)),
                "metadata": self._metadata(painting),
                "rights": licence_address(painting.rights),
                "requiredStatement": _entry("Attribution", plain(*statement)),
                "homepage": [self._page(painting.get_absolute_url(), self._own(painting, "title"))],
                "provider": [self._provider()],
                "items": [self._canvas(painting, image, number) for number, image in enumerate(images, 1)],
            }
        )

    def collection(self, corridor: Corridor, part: int | None = None) -> Json | None:
        """None if it has no such part."""
        paintings = self.plan.for_other_sites(corridor.paintings)
        size, parts = len(paintings), part_numbers(len(paintings))
        if part not in (None, *parts):
            return None
        if parts and part is None:
            items = [self._collection_reference(corridor, number, size) for number in parts]
        else:
            start = ((part or 1) - 1) * PART
            items = self._manifest_references(paintings[start : start + PART].tolist())
        described = {
            "@context": CONTEXT,
            **self._collection_reference(corridor, part, size),
            "summary": as_html(in_each(self.plan.languages, lambda: [corridor.note, corridor.plain_text])),
            "requiredStatement": _entry("Attribution", self._own(self.plan.museum, "name")),
            "homepage": [self._page(corridor.url, self._name(corridor))],
            "provider": [self._provider()],
            "partOf": [self._collection_reference(corridor, None, size)] if part else [],
        }
        return _without_blanks(described) | {"items": items}

    def _collection_reference(self, corridor: Corridor, part: int | None, size: int) -> Json:
        name, address = self._name(corridor), reverse("iiif-collection", args=[corridor.slug])
        if part:
            name = mapped(name, lambda text: f"{text}, {(part - 1) * PART + 1}–{min(part * PART, size)}")
            address = reverse("iiif-collection", args=[corridor.slug, part])
        return {"id": self.site + address, "type": "Collection", "label": name}

    def _name(self, corridor: Corridor) -> LanguageMap:
        if corridor.slug == FOR_YOU:
            return self._own(self.plan.museum, "name")
        return in_each(self.plan.languages, lambda: [corridor.name])

    def _manifest_references(self, ids: list[int]) -> list[Json]:
        rows = Painting.objects.hung().filter(pk__in=ids).select_related("picture")
        paintings = rows.only(
            "title", "translations", "largest_public_size", "picture", "image_use", "rights", "image_caption"
        ).in_bulk()
        return [self._manifest_reference(paintings[pk]) for pk in ids if pk in paintings]

    def _manifest_reference(self, painting: Painting) -> Json:
        image = self.plan.image(painting)
        thumbnail = image.preview.url(THUMBNAIL)
        return {
            "id": self._manifest_id(painting),
            "type": "Manifest",
            "label": self._own(painting, "title"),
            "thumbnail": [{"id": self.site + thumbnail, "type": "Image", "format": "image/webp"}],
        } | ({"requiredStatement": _entry("Attribution", plain(image.notice))} if image.notice else {})

    def _canvas(self, painting: Painting, image: PublicImage, number: int) -> Json:
        folder = self._manifest_id(painting).removesuffix("/manifest.json") + (f"/{number}" if number > 1 else "")
        shape = dict(zip(("width", "height"), image.jpeg_shape, strict=True))
        annotation = {
            "id": f"{folder}/annotation",
            "type": "Annotation",
            "motivation": "painting",
            "body": {"id": self.site + image.jpeg_url, "type": "Image", "format": "image/jpeg", **shape},
            "target": f"{folder}/canvas",
        }
        page = {"id": f"{folder}/page", "type": "AnnotationPage", "items": [annotation]}
        label = plain(image.caption) or self._own(painting, "title")
        return {"id": f"{folder}/canvas", "type": "Canvas", "label": label, **shape, "items": [page]}

    def _manifest_id(self, painting: Painting) -> str:
        return self.site + reverse("iiif-manifest", args=[painting.pk])

    def _provider(self) -> Json:
        name = self._own(self.plan.museum, "name")
        return {
            "id": f"{self.site}/#museum",
            "type": "Agent",
            "label": name,
            "homepage": [self._page(reverse("lobby"), name)],
        }

    def _page(self, path: str, title: LanguageMap) -> Json:
        return {"id": self.site + path, "type": "Text", "label": title, "format": "text/html"}

    def _own(self, row: Translatable, field: str) -> LanguageMap:
        return of_row(row, field, self.plan.languages)

    def _metadata(self, painting: Painting) -> list[Json]:
        values: dict[str, LanguageMap] = {}
        for field in fields_shown(Shown.IIIF):
            if field.name == "artist":
                values |= self._makers(painting)
            else:
                values[field.name] = self._value(painting, field)
        on_view = {True: "yes", False: "no", None: ""}[painting.on_view]
        values |= {"room": plain(public_room(painting)), "on_view": plain(on_view)}
        if not painting.dimensions and painting.height_cm and painting.width_cm:
            values["dimensions"] = plain(f"{painting.height_cm:g} × {painting.width_cm:g} cm")
        # Labelled in English, with the names that an import recognises.
        entries = [_entry(name.replace("_", " ").capitalize(), texts) for name, texts in values.items() if texts]
        return entries + [
            {"label": self._own(field, "name"), "value": as_html(plain(text))}
            for field in self.plan.label_fields
            for _name, text in named_rows(painting, [field])
        ]

    def _value(self, painting: Painting, field: CatalogueField) -> LanguageMap:
        if field.translatable:
            return self._own(painting, field.name)
        if field.name == "style":  # A guess from keywords would pass for the curator's word in another museum.
            return self._own(painting.style, "name") if painting.style and not painting.style_inferred else {}
        if field.name == "subjects":
            return side_by_side(
                [self._own(subject, "name") for subject in painting.subjects.all()], self.plan.languages
            )
        return plain(str(field.value_of(painting) or ""))

    def _makers(self, painting: Painting) -> dict[str, LanguageMap]:
        values: dict[str, LanguageMap] = {}
        for number, (artist, qualifier, role) in enumerate(self.plan.makers(painting), 1):
            name = f"artist_{number}" if number > 1 else "artist"
            names = mapped(self._own(artist, "name"), partial(attribution, qualifier=qualifier))
            values |= {name: names, f"{name}_dates": plain(artist.dates), f"{name}_role": plain(role)}
        return values


def _entry(label: str, value: LanguageMap) -> Json:
    return {"label": {"en": [label]}, "value": as_html(value)}


def _without_blanks(document: Json) -> Json:
    return {key: value for key, value in document.items() if value}
