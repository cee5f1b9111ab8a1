"""Getting a picture: from its address, from the first of several that works, or from a IIIF image service."""

import json
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.sources.http import guard
from museum.importing.sources.http.errors import RemoteError
from museum.importing.sources.http.transfer import DEFAULT_POLICY, RequestPolicy, fetch_file, fetch_json
from museum.importing.sources.json_values import Json, as_list, first_object, integer, objects, text

# The long side asked of an image service: what a museum shows by default.
WANTED_SIZE = 4000
_LARGEST_INFO = 1_000_000
_SERVICE_ADDRESS = re.compile(r"[^?]*iiif[^?]*/(?!default\.|native\.|color\.)[^/?]+/?", re.IGNORECASE)


def download(url: str, folder: Path) -> Path:
    """Save the image at an address, which may be a IIIF image service's, under a new name in `folder`.

    Raises RemoteError. Safe to call from several threads.
    """
    try:
        file = fetch_file(url, folder)
    except RemoteError as error:
        # A service ought to answer at its own address, but not all do.
        if error.status in (400, 404) and _SERVICE_ADDRESS.fullmatch(url):
            with suppress(RemoteError):
                return download_first(image_addresses(url, first_object(fetch_json(f"{_base(url)}/info.json"))), folder)
        raise
    if not (info := _service_described_in(file)):
        return file
    file.unlink()
    return download_first(image_addresses(id_of(info) or url, info), folder)


def download_from_service(service: Json, fallback: str, folder: Path) -> Path:
    """Asks the service for its sizes, since those in a manifest are often a preview's."""
    base, info = _base(id_of(service)), {}
    try:
        info = first_object(fetch_json(f"{base}/info.json"))
    except RemoteError as error:
        if error.hostwide:
            if not fallback or _origin(fallback) == _origin(base):
                raise
            return fetch_file(fallback, folder)
    offered = image_addresses(base, service | info)
    return download_first([*offered, fallback] if info else [fallback, *offered], folder)


def download_first(urls: Iterable[str], folder: Path, policy: RequestPolicy = DEFAULT_POLICY) -> Path:
    failure = RemoteError(_("No image address is given."))
    given_up = set()
    for url in dict.fromkeys(filter(None, urls)):
        try:
            if _origin(url) not in given_up:
                return fetch_file(url, folder, policy)
        except RemoteError as error:
            failure = error
            if error.hostwide:
                given_up.add(_origin(url))
    raise failure


def id_of(resource: Json) -> str:
    return text(resource.get("id") or resource.get("@id"))


def is_image_service(service: Json) -> bool:
    return bool(re.search(r"ImageService|iiif\.io/api/image|image-api|level[0-2]", _declarations(service)))


def image_addresses(service: str, info: Json) -> list[str]:
    """The whole picture, in the forms that this service must support, best first."""
    third = re.search(r"ImageService3|api/image/3", _declarations(info))
    first = re.search(r"ImageService1|api/image/1|image-api", _declarations(info))
    full = ["max"] if third else ["full", "max"]
    width, height = integer(info.get("width")) or 0, integer(info.get("height")) or 0
    if width <= 0 or height <= 0:
        sizes = full
    elif "level0" in _declarations(info):
        sizes = _listed_sizes(info, width, full, "{},{}" if third else "{},")
    else:
        scale = _allowed_scale(info, width, height)
        sizes = [f"{max(int(width * scale + 1e-6), 1)},", *full] if scale < 1 else full
    return [f"{_base(service)}/full/{size}/0/{'native' if first else 'default'}.jpg" for size in sizes]


def _listed_sizes(info: Json, width: int, full: list[str], form: str) -> list[str]:
    """A level 0 service is a folder of files, which has only the sizes that it lists."""
    sizes = sorted(
        (integer(size.get("width")) or 0, integer(size.get("height")) or 0) for size in objects(info.get("sizes"))
    )
    enough = [size for size in sizes if max(size) >= WANTED_SIZE and size[0] < width]
    return [form.format(*size) for size in enough[:1]] + full + [form.format(*size) for size in sizes[:-3:-1]]


def _allowed_scale(info: Json, width: int, height: int) -> float:
    limits = info | first_object(info.get("profile"))
    widest = integer(limits.get("maxWidth")) or width
    tallest = integer(limits.get("maxHeight")) or integer(limits.get("maxWidth")) or height
    area = abs(integer(limits.get("maxArea")) or width * height)
    return min(WANTED_SIZE / max(width, height), widest / width, tallest / height, math.sqrt(area / width / height))


def _declarations(service: Json) -> str:
    keys = ("@context", "type", "@type", "profile", "protocol")
    return " ".join(text(value) for key in keys for value in as_list(service.get(key)))


def _service_described_in(file: Path) -> Json:
    with suppress(ValueError, RecursionError):
        if file.stat().st_size < _LARGEST_INFO and is_image_service(
            info := first_object(json.loads(file.read_bytes()))
        ):
            return info
    return {}


def _base(service: str) -> str:
    return service.removesuffix("/info.json").rstrip("/")


def _origin(url: str) -> tuple[str | None, int | None]:
    parts = guard.parse(url)
    return parts.host, parts.port
