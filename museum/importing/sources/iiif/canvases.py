"""A manifest's canvases, and the image that each shows."""

from functools import partial
from typing import Any

from museum.importing.records import LazyImage
from museum.importing.sources.http.downloads import download, download_from_service
from museum.importing.sources.http.image_services import is_image_service
from museum.importing.sources.json_values import Json, absolute, as_list, as_object, id_of, objects, resource, text


def canvases_of(manifest: Json) -> list[Json]:
    return objects(manifest.get("items")) or objects(as_object(manifest.get("sequences")).get("canvases"))


def image_of(canvas: Json, base: str) -> LazyImage | None:
    annotations = [each for page in objects(canvas.get("items")) for each in objects(page.get("items"))]
    for annotation in annotations + objects(canvas.get("images")):
        body = _default_image(annotation.get("body") or annotation.get("resource"))
        kind = text(body.get("type") or body.get("@type")).lower()
        motivation = "".join(map(text, as_list(annotation.get("motivation"))))
        if (motivation and "painting" not in motivation) or (kind and "image" not in kind):
            continue
        address = absolute(id_of(body), base)
        for service in objects(body.get("service")):
            if is_image_service(service) and (at := absolute(id_of(service), base)):
                return LazyImage(at, partial(download_from_service, service | {"id": at}, address))
        if address:
            return LazyImage(address, partial(download, address))
    return None


def _default_image(value: Any) -> Json:
    """The default of a choice of images, and the whole of a cropped one."""
    body = resource(value)
    for _level in range(4):
        if inner := next((body[key] for key in ("default", "items", "item", "source", "full") if body.get(key)), None):
            body = resource(inner)
    return body
