"""Getting an image: from its address, from the first of several that works, or from a IIIF image service."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.sources.http import guard
from museum.importing.sources.http.failures import RemoteError
from museum.importing.sources.http.image_services import base_address, image_addresses, is_image_service
from museum.importing.sources.http.share_links import direct_address, image_of_page
from museum.importing.sources.http.transfer import DEFAULT_POLICY, RequestPolicy, fetch_file, fetch_json
from museum.importing.sources.json_values import Json, absolute, as_object, id_of

_MAX_INFO_BYTES = 1_000_000
_SERVICE_ADDRESS = re.compile(r"[^?]*iiif[^?]*/(?!default\.|native\.|color\.)[^/?]+/?", re.IGNORECASE)


def download(url: str, folder: Path) -> Path:
    """Save the image at an address, which may be a IIIF image service's, under a new name in `folder`.

    Raises RemoteError. Safe to call from several threads.
    """
    try:
        file = fetch_file(direct_address(url), folder)
    except RemoteError as error:
        if shown := image_of_page(error.page):
            return fetch_file(absolute(shown, url), folder)
        # A service ought to answer at its own address, but not all do.
        if error.status in (400, 404) and _SERVICE_ADDRESS.fullmatch(url):
            with suppress(RemoteError):
                return download_first(image_addresses(url, fetch_info(url)), folder)
        raise
    if not (info := _info_in(file)):
        return file
    file.unlink()
    return download_first(image_addresses(id_of(info) or url, info), folder)


def download_from_service(service: Json, fallback: str, folder: Path) -> Path:
    """Asks the service for its sizes, since a manifest's own image, the `fallback`, is often a preview."""
    url, info = id_of(service), {}
    try:
        info = fetch_info(url)
    except RemoteError as error:
        if error.hostwide:
            if not fallback or _origin(fallback) == _origin(url):
                raise
            return fetch_file(fallback, folder)
    offered = image_addresses(url, service | info)
    return download_first([*offered, fallback] if info else [fallback, *offered], folder)


def download_first(urls: Iterable[str], folder: Path, policy: RequestPolicy = DEFAULT_POLICY) -> Path:
    failure = RemoteError(_("No image address is given."))
    failed_origins = set()
    for url in dict.fromkeys(filter(None, urls)):
        try:
            if _origin(url) not in failed_origins:
                return fetch_file(url, folder, policy)
        except RemoteError as error:
            failure = error
            if error.hostwide:
                failed_origins.add(_origin(url))
    raise failure


def fetch_info(service: str) -> Json:
    return as_object(fetch_json(f"{base_address(service)}/info.json"))


def _info_in(file: Path) -> Json:
    """Empty unless the file is the description of an image service."""
    with suppress(ValueError, RecursionError):
        info = as_object(json.loads(file.read_bytes())) if file.stat().st_size < _MAX_INFO_BYTES else {}
        if is_image_service(info):
            return info
    return {}


def _origin(url: str) -> tuple[str | None, int | None]:
    parts = guard.parse(url)
    return parts.host, parts.port
