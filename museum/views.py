"""Serves images. Each reply is one block of bytes, so the server, not a Python worker, waits for a slow client."""

import math
from collections.abc import Callable

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_safe

from museum.images import BROWSER_CACHE_SECONDS, ImageError, files, sizes, tiles
from museum.images.renditions import Renditions
from museum.jobs import enqueue
from museum.models import Job, Museum, Painting, Picture

CONTENT_TYPES = {"jpg": "image/jpeg", "webp": "image/webp", "png": "image/png"}
# In pixels. A larger original is left to a job, so that web processes stay small.
LARGEST_REBUILT_HERE = 13_000_000
HUNG_PICTURE = """
    SELECT picture.digest, picture.original, picture.width, picture.height,
        COALESCE(painting.largest_public_size, (SELECT largest_public_size FROM museum_museum))
    FROM museum_painting painting JOIN museum_picture picture ON picture.id = painting.picture_id
    WHERE painting.id = %s AND painting.status = %s
"""


class BeingRebuilt(Exception):
    pass


@require_safe
def whole(request: HttpRequest, painting: str, version: str, size: str, kind: str) -> HttpResponse:
    renditions, largest = _hung(int(painting), version)
    if int(size) not in sizes.whole_sizes(largest):
        raise Http404
    response = _reply(request, f"{version}-{size}", kind, lambda: _whole(renditions, int(size), kind))
    # For IIIF viewers on other sites.
    response["Access-Control-Allow-Origin"] = "*"
    return response


@require_safe
def tile(request: HttpRequest, painting: str, version: str, **place: str) -> HttpResponse:
    size, level, column, row = (int(place[part]) for part in ("size", "level", "column", "row"))
    renditions, largest = _hung(int(painting), version)
    levels = sizes.levels(sizes.fit(renditions.shape, largest))
    if size != largest or size <= sizes.LARGEST_WHOLE or level >= len(levels):
        raise Http404
    columns, rows = sizes.tile_grid(levels[level])
    if column >= columns or row >= rows:
        raise Http404
    if content := files.read(renditions.name(tiles.tile_filename(size, level, column, row))):
        return _reply(request, f"{version}-{size}", "jpg", lambda: content)
    tiles.request_tiles(renditions.digest, size)

    def soft() -> bytes:
        _require_master(renditions)
        return tiles.placeholder_tile(renditions.master(), levels[level], column, row)

    return _send(soft, "jpg", {"Cache-Control": "no-store"})


@require_safe
def logo(request: HttpRequest, version: str) -> HttpResponse:
    picture = Museum.load().logo
    if not picture or not picture.digest.startswith(version):
        raise Http404
    return _reply(request, version, "png", Renditions.of(picture).logo)


@require_safe
def for_curator(request: HttpRequest, digest: str, size: str) -> HttpResponse:
    if not request.user.is_staff:
        raise Http404
    renditions = Renditions.of(get_object_or_404(Picture, digest=digest))
    if int(size) not in sizes.whole_sizes(renditions.master_size):
        raise Http404
    return _reply(request, f"{digest}-{size}", "webp", lambda: _whole(renditions, int(size), "webp"))


def _hung(painting: int, version: str) -> tuple[Renditions, int]:
    """A hung painting's renditions and its largest public size, as the database has them this moment."""
    with connection.cursor() as cursor:
        cursor.execute(HUNG_PICTURE, [painting, Painting.Status.HUNG.value])
        found = cursor.fetchone()
    if not found or not found[0].startswith(version):
        raise Http404
    digest, original, width, height, allowed = found
    allowed = allowed or Museum.load().largest_public_size
    return Renditions(digest, original, (width, height)), min(allowed, max(width, height))


def _reply(request: HttpRequest, tag: str, kind: str, content: Callable[[], bytes]) -> HttpResponse:
    headers = {"ETag": f'"{tag}"', "Cache-Control": f"private, max-age={BROWSER_CACHE_SECONDS}"}
    if headers["ETag"] in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return HttpResponseNotModified(headers=headers)
    return _send(content, kind, headers)


def _send(content: Callable[[], bytes], kind: str, headers: dict[str, str]) -> HttpResponse:
    try:
        return HttpResponse(content(), CONTENT_TYPES[kind], headers=headers)
    except BeingRebuilt:
        return HttpResponse(status=503, headers={"Retry-After": "10", "Cache-Control": "no-store"})
    except ImageError as error:
        raise Http404 from error


def _whole(renditions: Renditions, size: int, kind: str) -> bytes:
    if content := renditions.stored(size, kind):
        return content
    _require_master(renditions)
    return renditions.get(size, kind)


def _require_master(renditions: Renditions) -> None:
    if math.prod(renditions.shape) <= LARGEST_REBUILT_HERE or renditions.has_master():
        return
    failures = Job.objects.filter(kind="renditions", argument=renditions.digest, state=Job.State.FAILED)
    if failures.filter(finished_at__gt=timezone.now() - tiles.RETRY_UNREADABLE_AFTER).exists():
        raise Http404
    enqueue("renditions", renditions.digest)
    raise BeingRebuilt
