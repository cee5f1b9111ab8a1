"""Getting rows' images on every core, outside any transaction."""

import math
import os
import tempfile
import time
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from django.utils.translation import gettext as _

from museum.images import ImageError, PreparedImage, file_digest, open_upright, prepare_image
from museum.importing.matching.same_work import ImportRow
from museum.importing.records import ImageUnavailable, ImportRefused, RowProblem

# More than the cores of a small machine, since downloads mostly wait.
THREADS = max(4, os.cpu_count() or 1)
# A dry run decodes each image at this size, to see whether it is whole.
CHECK_SIZE = 64


@dataclass
class FetchedImage:
    """`is_new` says that the painting is to show this image. A dry run has nothing `prepared`."""

    is_new: bool = False
    digest: str = ""
    prepared: PreparedImage | None = None
    problem: str = ""
    # A dry run found the file, and had no time to open it.
    unchecked: bool = False


Item = tuple[ImportRow, FetchedImage] | RowProblem


def with_images(
    rows: Iterable[ImportRow | RowProblem], *, dry_run: bool, check_seconds: float = math.inf
) -> Generator[Item, None, None]:
    """Each row in turn with its image, working a few rows ahead. A dry run opens images for `check_seconds`."""
    deadline = time.monotonic() + check_seconds
    waiting: deque[Future[Item] | Item] = deque()
    pool = ThreadPoolExecutor(THREADS, "import")
    refusal = None
    try:
        try:
            for row in rows:
                waiting.append(_start(row, pool, dry_run, time.monotonic() < deadline))
                while waiting and (len(waiting) > 4 * THREADS or _is_ready(waiting[0])):
                    yield _result(waiting.popleft())
        except ImportRefused as error:
            refusal = error
        # A source that stops half way still gave good rows before that.
        yield from map(_result, waiting)
        if refusal:
            raise refusal
    finally:
        pool.shutdown(cancel_futures=True)


def _start(row: ImportRow | RowProblem, pool: ThreadPoolExecutor, dry_run: bool, check: bool) -> Future[Item] | Item:
    if isinstance(row, RowProblem):
        return row
    record, stored = row.record, row.stored
    is_exported = stored and (
        row.names_original(stored) or (record.export_key and "image" in record.export_key.untouched)
    )
    if row.refusal or row.deleted or is_exported:
        return row, FetchedImage()
    if record.image is None:
        # A corrected table often comes without the images that the museum has already.
        has_it = stored and stored.digest and stored.image_name == row.image_name
        return row, FetchedImage(problem="" if has_it else record.image_problem)
    if stored and stored.digest and row.identity == stored.imported.get("image"):
        return row, FetchedImage()
    if dry_run and not (isinstance(record.image, Path) or record.image.local):
        return row, FetchedImage(is_new=True)
    if dry_run and not (check or (stored and stored.digest)):
        return row, FetchedImage(is_new=True, unchecked=True)
    return pool.submit(lambda: (row, _fetch(row, dry_run, check)))


def _is_ready(item: Future[Item] | Item) -> bool:
    return not isinstance(item, Future) or item.done()


def _result(item: Future[Item] | Item) -> Item:
    return item.result() if isinstance(item, Future) else item


def _fetch(row: ImportRow, dry_run: bool, check: bool) -> FetchedImage:
    image, stored = row.record.image, row.stored
    assert image
    known = {stored.digest, stored.imported.get("digest")} if stored and stored.digest else set()
    try:
        with tempfile.TemporaryDirectory(prefix="enfilade-import-") as scratch:
            path = image if isinstance(image, Path) else image.fetch(Path(scratch))
            if known and (digest := file_digest(path)) in known:
                return FetchedImage(digest=digest)
            if dry_run:
                if check:
                    open_upright(path, CHECK_SIZE)
                return FetchedImage(is_new=True, unchecked=not check)
            prepared = prepare_image(path)
            return FetchedImage(True, prepared.digest, prepared)
    except (ImageError, ImageUnavailable) as error:
        name = row.record.image_name[:200]
        if name and name not in str(error):
            return FetchedImage(problem=_("Image “%(name)s”: %(why)s") % {"name": name, "why": error})
        return FetchedImage(problem=str(error))
