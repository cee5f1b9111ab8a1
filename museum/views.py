"""Serves images. Each reply is one block of bytes, so the server, not a Python worker, waits for a slow client."""

import math
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_safe

from museum.images import BROWSER_CACHE_SECONDS, ImageError, files, sizes, tiles
from museum.images.addresses import public_paintings, version_of
from museum.images.renditions import Renditions
from museum.jobs import enqueue
from museum.models import Job, Museum, Picture

CONTENT_TYPES = {"jpg": "image/jpeg", "webp": "image/webp", "png": "image/png"}
# In pixels. A larger original is left to a job, so that web processes stay small.
LARGEST_REBUILT_HERE = 13_000_000
# Built once: building it for each request would double the time of serving an image.
_PUBLIC_IMAGES = public_paintings().values_list(  # type: ignore[misc]
    "picture__digest", "picture__original", "picture__width", "picture__height", "public_size"
)


class BeingRebuilt(Exception):
    """A job has been asked for the renditions, and the client should come back."""


@require_safe
def image(request: HttpRequest, painting: int, version: str, size: int, kind: str) -> HttpResponse:
    renditions, public_size = _find_public(painting, version)
    if size not in sizes.whole_sizes(public_size):
        raise Http404
    response = _cacheable(request, f"{version}-{size}", kind, lambda: _rendition(renditions, size, kind))
    # For IIIF viewers on other sites.
    response["Access-Control-Allow-Origin"] = "*"
    return response


@require_safe
def tile(
    request: HttpRequest, painting: int, version: str, size: int, level: int, column: int, row: int
) -> HttpResponse:
    renditions, public_size = _find_public(painting, version)
    levels = sizes.levels(sizes.fit(renditions.shape, public_size))
    if size != public_size or size <= sizes.LARGEST_WHOLE or level >= len(levels):
        raise Http404
    columns, rows = sizes.tile_grid(levels[level])
    if column >= columns or row >= rows:
        raise Http404
    if content := files.read(renditions.name(tiles.tile_filename(size, level, column, row))):
        return _cacheable(request, f"{version}-{size}", "jpg", lambda: content)
    tiles.request_tiles(renditions.digest, size)

    def placeholder() -> bytes:
        _require_master(renditions)
        return tiles.placeholder_tile(renditions.master(), levels[level], column, row)

    return _respond(placeholder, "jpg", {"Cache-Control": "no-store"})


@require_safe
def logo(request: HttpRequest, version: str) -> HttpResponse:
    picture = Museum.load().logo
    if not picture or version_of(picture.digest) != version:
        raise Http404
    return _cacheable(request, version, "png", Renditions.of(picture).logo)


@require_safe
def curator_image(request: HttpRequest, digest: str, size: int) -> HttpResponse:
    if not request.user.is_staff:
        raise Http404
    renditions = Renditions.of(get_object_or_404(Picture, digest=digest))
    if size not in sizes.whole_sizes(renditions.master_size):
        raise Http404
    return _cacheable(request, f"{digest}-{size}", "webp", lambda: _rendition(renditions, size, "webp"))


def _find_public(painting: int, version: str) -> tuple[Renditions, int]:
    """Its renditions and its public size. Read for every request, so that a withdrawal takes effect at once."""
    for digest, original, width, height, public_size in _PUBLIC_IMAGES.filter(pk=painting):
        if version_of(digest) == version:
            return Renditions(digest, original, (width, height)), public_size
    raise Http404


def _cacheable(request: HttpRequest, etag: str, kind: str, content: Callable[[], bytes]) -> HttpResponse:
    headers = {"ETag": f'"{etag}"', "Cache-Control": f"private, max-age={BROWSER_CACHE_SECONDS}"}
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return HttpResponseNotModified(headers=headers)
    return _respond(content, kind, headers)


def _respond(content: Callable[[], bytes], kind: str, headers: dict[str, str]) -> HttpResponse:
    try:
        return HttpResponse(content(), CONTENT_TYPES[kind], headers=headers)
    except BeingRebuilt:
        return HttpResponse(status=503, headers={"Retry-After": "10", "Cache-Control": "no-store"})
    except ImageError as error:
        raise Http404 from error


def _rendition(renditions: Renditions, size: int, kind: str) -> bytes:
    if content := renditions.stored(size, kind):
        return content
    _require_master(renditions)
    return renditions.get(size, kind)


def _require_master(renditions: Renditions) -> None:
    """Raise unless the master rendition is there, or is small enough to be rebuilt within the request."""
    if math.prod(renditions.shape) <= LARGEST_REBUILT_HERE or renditions.has_master():
        return
    failures = Job.objects.filter(kind="renditions", argument=renditions.digest, state=Job.State.FAILED)
    if failures.filter(finished_at__gt=timezone.now() - tiles.RETRY_UNREADABLE_AFTER).exists():
        raise Http404
    enqueue("renditions", renditions.digest)
    raise BeingRebuilt
