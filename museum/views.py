"""Serves images. Each reply is one block of bytes, so the server, not a Python worker, waits for a slow client."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from museum.images import BROWSER_CACHE_SECONDS, ImageError, files, logos, sizes, tiles
from museum.images.addresses import hung_images, museum_setting, version_of
from museum.images.renditions import Renditions
from museum.images.rights import Allowed, Terms, limited_pictures, terms_for
from museum.jobs import enqueue
from museum.look.stylesheet import Design, stylesheet
from museum.models import Job, Museum, Picture

CONTENT_TYPES = {"jpg": "image/jpeg", "webp": "image/webp", "png": "image/png"}
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}
# In pixels. A larger original is left to a job, so that web processes stay small.
LARGEST_REBUILT_HERE = 13_000_000
# Built once: building them for each request would double the time of serving an image.
_PUBLIC_IMAGES = [
    rows.values_list(
        *(f"picture__{name}" for name in ("digest", "id", "original", "width", "height")),
        "public_size",
        "use",
        museum_setting("restricted_size"),
        museum_setting("revision"),
    )
    for rows in hung_images()
]


class Public(NamedTuple):
    renditions: Renditions
    size: int
    allowed: Allowed

    @property
    def headers(self) -> dict[str, str]:
        """IIIF viewers on other sites need the first."""
        return {"Access-Control-Allow-Origin": "*"} if self.allowed.other_sites else {"X-Robots-Tag": "noindex"}


class BeingRebuilt(Exception):
    """A job has been asked for the renditions, and the client should come back."""


@require_safe
def image(
    request: HttpRequest, painting: int, version: str, size: int, kind: str, detail: bool = False
) -> HttpResponse:
    public = _find_public(painting, version)
    renditions = public.renditions.detail if detail else public.renditions
    if not renditions or size not in sizes.whole_sizes(min(public.size, renditions.master_size)):
        raise Http404
    return _cacheable(request, f"{version}-{size}", kind, lambda: _rendition(renditions, size, kind), **public.headers)


@require_safe
def tile(
    request: HttpRequest, painting: int, version: str, size: int, level: int, column: int, row: int
) -> HttpResponse:
    renditions, public_size, allowed = public = _find_public(painting, version)
    levels = sizes.levels(sizes.fit(renditions.shape, public_size))
    if not allowed.full_size or size != public_size or size <= sizes.LARGEST_WHOLE or level >= len(levels):
        raise Http404
    columns, rows = sizes.tile_grid(levels[level])
    if column >= columns or row >= rows:
        raise Http404
    if content := files.read(renditions.name(tiles.tile_filename(size, level, column, row))):
        return _cacheable(request, f"{version}-{size}", "jpg", lambda: content, **public.headers)
    tiles.request_tiles(renditions.digest, size)

    def placeholder() -> bytes:
        _require_master(renditions)
        return tiles.placeholder_tile(renditions.master(), levels[level], column, row)

    return _respond(placeholder, "jpg", {"Cache-Control": "no-store"} | public.headers)


@require_safe
def logo(request: HttpRequest, version: str) -> HttpResponse:
    picture = Museum.load().logo
    if not picture or version_of(picture.digest) != version:
        raise Http404
    return _cacheable(request, version, "png", Renditions.of(picture).logo)


@require_safe
def drawn_logo(request: HttpRequest, picture: int, signature: str, use: str) -> HttpResponse:
    found = get_object_or_404(Picture, pk=picture)
    if not constant_time_compare(signature, logos.signature(found, use)):
        raise Http404
    return _respond(lambda: logos.drawn(Renditions.of(found), use), "png", FOR_GOOD)


@require_safe
def look(request: HttpRequest, name: str, version: str) -> HttpResponse:
    if not (design := Design.named(name)):
        raise Http404
    headers = FOR_GOOD if version == design.version else {"Cache-Control": "no-cache"}
    return HttpResponse(stylesheet(design), "text/css; charset=utf-8", headers=headers)


@require_safe
def curator_image(request: HttpRequest, digest: str, size: int, detail: bool = False) -> HttpResponse:
    if not request.user.is_staff:
        raise Http404
    whole = Renditions.of(get_object_or_404(Picture, digest=digest))
    renditions = whole.detail if detail else whole
    if not renditions or size not in sizes.whole_sizes(renditions.master_size):
        raise Http404
    return _cacheable(request, f"{digest}-{size}", "webp", lambda: _rendition(renditions, size, "webp"))


def _find_public(painting: int, version: str) -> Public:
    """Read for every request, so that a withdrawal or a restriction takes effect at once."""
    for images in _PUBLIC_IMAGES:
        for row in images.filter(work=painting):
            digest, picture, original, width, height, largest, use, restricted, revision = row
            if version_of(digest) == version:
                allowed = terms_for(picture, Terms(use), limited_pictures(revision)).allowed
                return Public(Renditions(digest, original, (width, height)), allowed.size(largest, restricted), allowed)
    raise Http404


def _cacheable(
    request: HttpRequest, etag: str, kind: str, content: Callable[[], bytes], **headers: str
) -> HttpResponse:
    headers |= {"ETag": f'"{etag}"', "Cache-Control": f"private, max-age={BROWSER_CACHE_SECONDS}"}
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
    if renditions.original_pixels <= LARGEST_REBUILT_HERE or renditions.has_master():
        return
    failures = Job.objects.filter(kind="renditions", argument=renditions.digest, state=Job.State.FAILED)
    if failures.filter(finished_at__gt=timezone.now() - tiles.RETRY_UNREADABLE_AFTER).exists():
        raise Http404
    enqueue("renditions", renditions.digest)
    raise BeingRebuilt
