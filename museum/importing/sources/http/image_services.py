"""Which addresses to ask of a IIIF Image API service, of version 1, 2 or 3, given its description (info.json)."""

import math
import re

from museum.importing.sources.json_values import Json, as_list, as_object, integer, objects, text

# The long side asked for: what a museum shows by default.
WANTED_SIZE = 4000


def base_address(service: str) -> str:
    return service.removesuffix("/info.json").rstrip("/")


def is_image_service(service: Json) -> bool:
    return bool(re.search(r"ImageService|iiif\.io/api/image|image-api|level[0-2]", _declarations(service)))


def image_addresses(service: str, info: Json) -> list[str]:
    """The whole picture, in the forms that this service must support, best first."""
    is_version_3 = re.search(r"ImageService3|api/image/3", _declarations(info))
    is_version_1 = re.search(r"ImageService1|api/image/1|image-api", _declarations(info))
    full = ["max"] if is_version_3 else ["full", "max"]
    width, height = _shape(info)
    if width <= 0 or height <= 0:
        sizes = full
    elif "level0" in _declarations(info):
        sizes = _listed_sizes(info, width, full, "{},{}" if is_version_3 else "{},")
    else:
        scale = _allowed_scale(info, width, height)
        sizes = [f"{max(int(width * scale + 1e-6), 1)},", *full] if scale < 1 else full
    return [f"{base_address(service)}/full/{size}/0/{'native' if is_version_1 else 'default'}.jpg" for size in sizes]


def _listed_sizes(info: Json, width: int, full: list[str], form: str) -> list[str]:
    """A level 0 service is a folder of files, which has only the sizes that it lists."""
    sizes = sorted(map(_shape, objects(info.get("sizes"))))
    enough = [size for size in sizes if max(size) >= WANTED_SIZE and size[0] < width]
    two_largest = sizes[::-1][:2]
    return [form.format(*size) for size in enough[:1]] + full + [form.format(*size) for size in two_largest]


def _shape(described: Json) -> tuple[int, int]:
    return integer(described.get("width")) or 0, integer(described.get("height")) or 0


def _allowed_scale(info: Json, width: int, height: int) -> float:
    limits = info | as_object(info.get("profile"))
    widest = integer(limits.get("maxWidth")) or width
    tallest = integer(limits.get("maxHeight")) or integer(limits.get("maxWidth")) or height
    area = abs(integer(limits.get("maxArea")) or width * height)
    return min(WANTED_SIZE / max(width, height), widest / width, tallest / height, math.sqrt(area / width / height))


def _declarations(service: Json) -> str:
    keys = ("@context", "type", "@type", "profile", "protocol")
    return " ".join(text(value) for key in keys for value in as_list(service.get(key)))
