"""A manifest's canvases, and the images that each shows."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from museum.importing.records import LazyImage, RecordImage
from museum.importing.sources.http.downloads import download, download_from_service
from museum.importing.sources.http.image_services import is_image_service
from museum.importing.sources.iiif.languages import texts_in
from museum.importing.sources.iiif.selections import selected
from museum.importing.sources.json_values import (
    Json,
    absolute,
    as_list,
    as_object,
    id_of,
    joined,
    objects,
    resource,
    text,
)
from museum.languages import Languages


def canvases_of(manifest: Json) -> list[Json]:
    return objects(manifest.get("items")) or objects(as_object(manifest.get("sequences")).get("canvases"))


def images_of(canvas: Json, base: str, languages: Languages) -> list[RecordImage]:
    """Its panels from left to right, and after them the other choices for each, such as an X-ray."""
    annotations = [each for page in objects(canvas.get("items")) for each in objects(page.get("items"))]
    defaults, others = [], []
    for annotation in sorted(annotations + objects(canvas.get("images")), key=_place):
        motivation = "".join(map(text, as_list(annotation.get("motivation"))))
        if not motivation or "painting" in motivation:
            bodies = _choices(annotation.get("body") or annotation.get("resource"))
            images = [image for body in bodies if (image := _image(body, annotation, base, languages))]
            defaults += images[:1]
            others += images[1:]
    return defaults + others


def _place(annotation: Json) -> int:
    corner = re.search(r"xywh=(\d{1,9}),", str(annotation.get("target") or annotation.get("on")))
    return int(corner[1]) if corner else 0


def _choices(value: Any) -> Iterator[Json]:
    for body in map(resource, as_list(value)):
        inner = [each for key in ("default", "items", "item") for each in as_list(body.get(key)) if each != "rdf:nil"]
        yield from map(resource, inner or [body])


def _image(body: Json, annotation: Json, base: str, languages: Languages) -> RecordImage | None:
    whole = resource(body.get("source") or body.get("full") or body)
    kind = text(whole.get("type") or whole.get("@type")).lower()
    if kind and "image" not in kind:
        return None
    address, _hash, fragment = absolute(id_of(whole), base).partition("#xywh=")
    services = [each | {"id": absolute(id_of(each), base)} for each in objects(whole.get("service")) if id_of(each)]
    if service := next(filter(is_image_service, services), {}):
        image = LazyImage(service["id"], partial(download_from_service, service, address))
    elif address:
        image = LazyImage(address, partial(download, address))
    else:
        return None
    selectors = [*objects(body.get("selector")), {"region": fragment}]
    caption = joined(*texts_in(body.get("label") or annotation.get("label"), languages), by=", ")
    return RecordImage(selected(image, selectors, whole, service), address or image.identity, caption=caption)
