"""Fetching and preparing the rows' images on every core, outside any transaction."""

import math
import os
import tempfile
import time
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from django.utils.translation import gettext as _

from museum.images import ImageError, file_digest, open_upright, prepare_image
from museum.importing.matching.rows import FetchedImage, ImportRow
from museum.importing.records import ImageUnavailable, ImportRefused, LazyImage

# More than the cores of a small machine, since downloads mostly wait.
THREADS = max(4, os.cpu_count() or 1)
ROWS_AHEAD = 4 * THREADS
# A dry run decodes each image at this size, to see whether it is whole.
CHECK_SIZE = 64


def with_images(
    rows: Iterable[ImportRow], *, dry_run: bool, check_seconds: float = math.inf
) -> Generator[ImportRow, None, None]:
    """Each row in turn, with its image `fetched`. A dry run opens local images for `check_seconds`, and no others."""
    deadline = time.monotonic() + check_seconds

    def fetch(row: ImportRow) -> ImportRow:
        row.fetched = _image_of(row, dry_run, check=time.monotonic() < deadline)
        return row

    waiting: deque[Future[ImportRow]] = deque()
    pool = ThreadPoolExecutor(THREADS, "import")
    try:
        for row in rows:
            waiting.append(pool.submit(fetch, row))
            while waiting and (len(waiting) > ROWS_AHEAD or waiting[0].done()):
                yield waiting.popleft().result()
    except ImportRefused:
        # A source that stops half way still gave good rows before that.
        yield from (future.result() for future in waiting)
        raise
    else:
        yield from (future.result() for future in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _image_of(row: ImportRow, dry_run: bool, check: bool) -> FetchedImage:
    record, stored = row.record, row.stored
    is_exported = stored and (
        row.names_original_of(stored) or (record.export_key and "image" in record.export_key.untouched)
    )
    if row.refusal or is_exported:
        return FetchedImage()
    pictured = stored if stored and stored.digest else None
    if record.image is None:
        # A corrected table often comes without the images that the museum has already.
        return FetchedImage(problem="" if pictured and pictured.image_key == row.image_key else record.image_problem)
    if pictured and row.image_identity == pictured.imported.get("image"):
        return FetchedImage()
    if dry_run and not (isinstance(record.image, Path) or record.image.local):
        return FetchedImage(is_new=True)
    if dry_run and not (check or pictured):
        return FetchedImage(is_new=True, unchecked=True)
    known_digests = {pictured.digest, pictured.imported.get("digest")} if pictured else set()
    try:
        return _read(record.image, known_digests, dry_run, check)
    except (ImageError, ImageUnavailable) as error:
        name = record.image_name[:200]
        if name and name not in str(error):
            return FetchedImage(problem=_("Image “%(name)s”: %(why)s") % {"name": name, "why": error})
        return FetchedImage(problem=str(error))


def _read(image: Path | LazyImage, known_digests: set[str | None], dry_run: bool, check: bool) -> FetchedImage:
    with tempfile.TemporaryDirectory(prefix="enfilade-import-") as scratch:
        path = image if isinstance(image, Path) else image.fetch(Path(scratch))
        if known_digests and (digest := file_digest(path)) in known_digests:
            return FetchedImage(digest=digest)
        if dry_run:
            if check:
                open_upright(path, CHECK_SIZE)
            return FetchedImage(is_new=True, unchecked=not check)
        prepared = prepare_image(path)
        return FetchedImage(is_new=True, digest=prepared.digest, prepared=prepared)
