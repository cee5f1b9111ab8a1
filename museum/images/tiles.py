"""Zoom tiles. A job cuts them, since a scan is too large for a web process to open."""

import time
from datetime import timedelta
from itertools import product
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from PIL import Image

from museum.images import files, sizes
from museum.images.addresses import hung_images
from museum.images.limits import ImageError
from museum.images.renditions import Renditions, encode
from museum.images.rights import ALLOWED
from museum.jobs import Progress, Task, Unfinished
from museum.models import Picture, Pyramid

CHUNK_SECONDS = 10
# For so long after a job could not read an original, no request has it try again.
RETRY_UNREADABLE_AFTER = timedelta(hours=1)


def tiles_folder(size: int) -> str:
    return f"tiles-{size}"


def tile_filename(size: int, level: int, column: int, row: int) -> str:
    return f"{tiles_folder(size)}/{level}/{column}_{row}.jpg"


def tiled_images() -> list[QuerySet[Any]]:
    """Those of `hung_images` that have a zoom, and are too large to be served whole."""
    zoomed = [use for use, allowed in ALLOWED.items() if allowed.full_size]
    return [rows.filter(use__in=zoomed, public_size__gt=sizes.LARGEST_WHOLE) for rows in hung_images()]


def _uncut() -> list[QuerySet[Any]]:
    cut = Pyramid.objects.filter(picture=OuterRef("picture"), size=OuterRef("public_size"))
    return [rows.exclude(Exists(cut)) for rows in tiled_images()]


def _is_due(eager: bool) -> bool:
    return any(rows.exists() for rows in _uncut())


@Task("tiles", gettext_lazy("Cut large images into zoom tiles"), rank=35, due=_is_due)
def cut_tiles(argument: str, progress: Progress) -> str:
    waiting = sorted({pair for rows in _uncut() for pair in rows.values_list("picture", "public_size")})
    until = time.monotonic() + CHUNK_SECONDS
    unreadable = 0
    for done, (pk, size) in enumerate(waiting):
        if done and time.monotonic() > until:
            raise Unfinished
        progress(done, len(waiting))
        picture = Picture.objects.get(pk=pk)
        failed_at = None
        try:
            _cut(Renditions.of(picture), size)
        except ImageError:
            unreadable += 1
            failed_at = timezone.now()
        Pyramid.objects.update_or_create(picture=picture, size=size, defaults={"failed_at": failed_at})
    if unreadable:
        return _("Originals that are missing or damaged: %(count)d.") % {"count": unreadable}
    return _("Every large image has its tiles.")


def request_tiles(digest: str, size: int) -> None:
    """A tile is missing: have the job cut them all again."""
    cut = Pyramid.objects.filter(picture__digest=digest, size=size)
    cut = cut.exclude(failed_at__gt=timezone.now() - RETRY_UNREADABLE_AFTER)
    # Looking first spares the database a write for every request.
    if cut.exists():
        cut.delete()


def _cut(renditions: Renditions, size: int) -> None:
    image = renditions.from_original(size)
    for level in reversed(range(len(sizes.levels(image.size)))):
        for column, row in product(*map(range, sizes.tile_grid(image.size))):
            tile = image.crop(sizes.tile_box(image.size, column, row))
            files.write(renditions.name(tile_filename(size, level, column, row)), encode(tile, "jpg"))
        image = image.reduce(2)


def placeholder_tile(master: Image.Image, level: sizes.Shape, column: int, row: int) -> bytes:
    """A blurred tile enlarged from the master, to show until the job has cut the sharp one."""
    left, top, right, bottom = sizes.tile_box(level, column, row)
    width, height = master.size
    box = (left * width / level[0], top * height / level[1], right * width / level[0], bottom * height / level[1])
    return encode(master.resize((right - left, bottom - top), Image.Resampling.BILINEAR, box), "jpg").getvalue()
