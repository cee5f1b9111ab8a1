"""Fetching and preparing the rows' images on every core, outside any transaction."""

import math
import os
import tempfile
import time
from collections import deque
from collections.abc import Collection, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from django.utils import translation
from django.utils.translation import gettext as _

from museum.images import ImageError, checked_shape, file_digest, prepare_image
from museum.importing.matching.rows import NO_IMAGE, FetchedImage, ImportRow, identity_of
from museum.importing.matching.stored import noted_images
from museum.importing.records import ImageUnavailable, ImportRefused, LazyImage, RecordImage
from museum.importing.sources.files import image_key
from museum.languages import active_code, tag_of

# More than the cores of a small machine, since downloads mostly wait.
THREADS = max(4, os.cpu_count() or 1)
ROWS_AHEAD = 4 * THREADS

Fetch = FetchedImage | Future[FetchedImage]


def with_images(
    rows: Iterable[ImportRow], *, dry_run: bool, check_seconds: float = math.inf
) -> Generator[ImportRow, None, None]:
    """Each row in turn, with its `fetches`. A dry run opens local images for `check_seconds`, and no others."""
    deadline = time.monotonic() + check_seconds

    def start(row: ImportRow, image: RecordImage) -> Fetch:
        identity = identity_of(image.image)
        if known := _known(row, image, identity):
            return known
        if image.image is None:
            return FetchedImage(problem=image.problem)
        if dry_run and not (isinstance(image.image, Path) or image.image.local):
            return FetchedImage(is_new=True, identity=identity)
        return pool.submit(fetch, row, image.image, image.name, identity)

    def fetch(row: ImportRow, file: Path | LazyImage, name: str, identity: str) -> FetchedImage:
        try:
            return replace(_read(file, row, dry_run, check=time.monotonic() < deadline), identity=identity)
        except (ImageError, ImageUnavailable) as error:
            return FetchedImage(problem=_named(name[:200], str(error)))

    waiting: deque[tuple[ImportRow, list[Fetch]]] = deque()
    # Each thread has a language of its own for its messages.
    pool = ThreadPoolExecutor(THREADS, "import", partial(translation.activate, tag_of(active_code())))
    try:
        for row in rows:
            waiting.append((row, [start(row, image) for image in row.images] if _needs_images(row) else []))
            while waiting and (len(waiting) > ROWS_AHEAD or _are_done(waiting[0][1])):
                yield _finished(*waiting.popleft())
    except ImportRefused:
        # A source that stops half way still gave good rows before that.
        yield from (_finished(*each) for each in waiting)
        raise
    else:
        yield from (_finished(*each) for each in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _needs_images(row: ImportRow) -> bool:
    if row.stored and row.export:
        return row.export.is_edited("image") or row.brings_late_images
    return not row.refusal


def _are_done(fetches: list[Fetch]) -> bool:
    return all(each.done() for each in fetches if isinstance(each, Future))


def _finished(row: ImportRow, fetches: list[Fetch]) -> ImportRow:
    row.fetches = [each.result() if isinstance(each, Future) else each for each in fetches]
    row.fetched = next((each for each in row.fetches if each.is_usable), row.fetches[0] if fetches else NO_IMAGE)
    return row


def _known(row: ImportRow, image: RecordImage, identity: str) -> FetchedImage | None:
    """The image, if the museum has had it for this painting and need not read it again."""
    if not (stored := row.stored):
        return None
    if digest := stored.original_called(image.name):
        return FetchedImage(digest=digest)
    if row.export and row.export.is_edited("image"):
        digest = row.export.exported_digest(image.name)
        return FetchedImage(digest=digest) if digest else None
    for note in noted_images(stored.imported):
        # A corrected table often comes without the images that the museum has already.
        is_same = note.get("identity") == identity if image.image else _is_called(note.get("name", ""), image.name)
        if is_same and "digest" in note:
            return FetchedImage(digest=note["digest"])
    return None


def _is_called(noted: str, name: str) -> bool:
    return bool(name) and image_key(noted) == image_key(name)


def _read(image: Path | LazyImage, row: ImportRow, dry_run: bool, check: bool) -> FetchedImage:
    known: Collection[str] = ()
    if row.stored:
        # What an export's edit names is new unless the painting has it, whatever the source once gave.
        known = row.stored.digests if row.export else row.stored.known_digests
    if dry_run and not (check or known):
        return FetchedImage(is_new=True, unchecked=True)
    with tempfile.TemporaryDirectory(prefix="enfilade-import-") as scratch:
        path = image if isinstance(image, Path) else image.fetch(Path(scratch))
        digest = file_digest(path) if known or (dry_run and len(row.images) > 1) else ""
        if digest in known:
            return FetchedImage(digest=digest)
        if dry_run:
            side = max(checked_shape(path)) if check else 0
            return FetchedImage(is_new=True, digest=digest, unchecked=not check, long_side=side)
        prepared = prepare_image(path)
        return FetchedImage(
            is_new=True, digest=prepared.digest, prepared=prepared, long_side=max(prepared.width, prepared.height)
        )


def _named(name: str, why: str) -> str:
    return _("Image “%(name)s”: %(why)s") % {"name": name, "why": why} if name and name not in why else why
