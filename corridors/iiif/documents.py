"""Paintings as IIIF Presentation 3 manifests, and corridors as collections. The same for every visitor."""

import html
import math
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from corridors.kinds import FOR_YOU, Corridor
from corridors.labels import named_rows, public_room
from corridors.plan import FloorPlan
from museum.images import PublicImage
from museum.images.sizes import THUMBNAIL
from museum.licences import licence_address
from museum.models import Painting
from museum.models.fields import Shown, fields_shown
from museum.models.makers import Maker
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
                "summary": html_values(as_plain(painting.description)),
                "metadata": _metadata(self.plan, painting),
                "rights": licence_address(painting.rights),
                "requiredStatement": _entry("Attribution", *statement),
                "homepage": [self._page(painting.get_absolute_url(), painting.title)],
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
            "summary": html_values(corridor.note, corridor.plain_text),
            "requiredStatement": _entry("Attribution", self.plan.museum.name),
            "homepage": [self._page(corridor.url, self._name(corridor))],
            "provider": [self._provider()],
            "partOf": [self._collection_reference(corridor, None, size)] if part else [],
        }
        return _without_blanks(described) | {"items": items}

    def _collection_reference(self, corridor: Corridor, part: int | None, size: int) -> Json:
        name, address = self._name(corridor), reverse("iiif-collection", args=[corridor.slug])
        if part:
            name = f"{name}, {(part - 1) * PART + 1}–{min(part * PART, size)}"
            address = reverse("iiif-collection", args=[corridor.slug, part])
        return {"id": self.site + address, "type": "Collection", "label": _label(name)}

    def _name(self, corridor: Corridor) -> str:
        return self.plan.museum.name if corridor.slug == FOR_YOU else corridor.name

    def _manifest_references(self, ids: list[int]) -> list[Json]:
        rows = Painting.objects.hung().filter(pk__in=ids).select_related("picture")
        paintings = rows.only(
            "title", "largest_public_size", "picture", "image_use", "rights", "image_caption"
        ).in_bulk()
        return [self._manifest_reference(paintings[pk]) for pk in ids if pk in paintings]

    def _manifest_reference(self, painting: Painting) -> Json:
        image = self.plan.image(painting)
        thumbnail = image.preview.url(THUMBNAIL)
        return {
            "id": self._manifest_id(painting),
            "type": "Manifest",
            "label": _label(painting.title),
            "thumbnail": [{"id": self.site + thumbnail, "type": "Image", "format": "image/webp"}],
        } | ({"requiredStatement": _entry("Attribution", image.notice)} if image.notice else {})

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
        label = _label(image.caption or painting.title)
        return {"id": f"{folder}/canvas", "type": "Canvas", "label": label, **shape, "items": [page]}

    def _manifest_id(self, painting: Painting) -> str:
        return self.site + reverse("iiif-manifest", args=[painting.pk])

    def _provider(self) -> Json:
        name = self.plan.museum.name
        return {
            "id": f"{self.site}/#museum",
            "type": "Agent",
            "label": _label(name),
            "homepage": [self._page(reverse("lobby"), name)],
        }

    def _page(self, path: str, title: str) -> Json:
        return {"id": self.site + path, "type": "Text", "label": _label(title), "format": "text/html"}


def _metadata(plan: FloorPlan, painting: Painting) -> list[Json]:
    values: dict[str, Any] = {}
    for field in fields_shown(Shown.IIIF):
        values |= _makers(plan.makers(painting)) if field.name == "artist" else {field.name: field.value_of(painting)}
    values |= {"room": public_room(painting), "on_view": {True: "yes", False: "no", None: ""}[painting.on_view]}
    if painting.style_inferred:  # A guess from keywords would pass for the curator's word in another museum.
        values["style"] = ""
    if not painting.dimensions and painting.height_cm and painting.width_cm:
        values["dimensions"] = f"{painting.height_cm:g} × {painting.width_cm:g} cm"
    texts = {name: value if isinstance(value, list) else [str(value)] for name, value in values.items() if value}
    # Labelled in English, with the names that an import recognises.
    entries = [_entry(name.replace("_", " ").capitalize(), *each) for name, each in texts.items()]
    named = named_rows(painting, plan.label_fields)
    return entries + [{"label": _label(name), "value": html_values(text)} for name, text in named]


def _makers(makers: list[Maker]) -> dict[str, str]:
    values: dict[str, str] = {}
    for number, maker in enumerate(makers, 1):
        name = f"artist_{number}" if number > 1 else "artist"
        values |= {name: str(maker), f"{name}_dates": maker.artist.dates, f"{name}_role": maker.role}
    return values


def _label(text: str) -> Json:
    """Never read as HTML. The museum does not know which language a title is in."""
    return {"none": [text]}


def _entry(label: str, *texts: str) -> Json:
    return {"label": {"en": [label]}, "value": html_values(*texts)}


def html_values(*texts: str) -> Json:
    """Viewers read these as HTML, so text that could pass for markup is sent as HTML that shows it."""
    shown = [_as_html(text) if "<" in text or html.unescape(text) != text else text for text in texts if text]
    return {"none": shown} if shown else {}


def _as_html(text: str) -> str:
    return "<span>{}</span>".format(html.escape(text, quote=False).replace("\n", "<br/>"))


def _without_blanks(document: Json) -> Json:
    return {key: value for key, value in document.items() if value}
