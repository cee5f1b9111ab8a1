"""The published picture index: a file that a job writes and every process maps. The job can always make it again."""

import hashlib
import logging
import math
import secrets
import shutil
import threading
from contextlib import suppress
from datetime import timedelta
from itertools import chain
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import numpy as np
from cachetools import TLRUCache, cached
from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import DatabaseError
from django.utils import timezone

from museum.images.files import names_in
from museum.jobs import Progress, Unfinished, enqueue
from museum.models import Job
from museum.models.paintings import is_hung
from recommender.engine.arrays import Floats
from recommender.engine.picture_search import QUARTERS, PictureIndex, layout
from recommender.models import PACKED, Embedding, PublishedIndex
from recommender.pictures import embeddings, model_files
from recommender.search.phrases import PARALLEL_WORDS, category_names, phrases_of
from recommender.search.text_vectors import read_vectors, store_vectors
from recommender.search.usual_words import USUAL_WORDS

logger = logging.getLogger(__name__)

FOLDER = "search"
# Raise it when the file's layout or the meaning of its rows changes.
FORMAT = 2
# While a large collection is being studied, search catches up this often.
REST = timedelta(minutes=5)
RETRY_SECONDS = 30
BATCH = 500


class _Entry(NamedTuple):
    painting: int
    title: str
    embedding: int
    picture_digest: str


def published_version() -> str:
    """Empty if there is no index, or it is that of another release."""
    version = PublishedIndex.objects.values_list("version", flat=True).first() if settings.EMBEDDINGS else None
    return version if version and version.startswith(_kind()) else ""


@cached(
    TLRUCache(1, lambda version, index, now: math.inf if index else now + RETRY_SECONDS),
    condition=threading.Condition(),
)
def load_index(version: str) -> PictureIndex | None:
    """None if its file cannot be used."""
    index = _read(version)
    if version and not index:
        with suppress(DatabaseError):
            enqueue("picture_index")
    return index


def index_is_due(eager: bool) -> bool:
    if not model_files.is_ready():
        return False
    now = timezone.now()
    resting = PublishedIndex.objects.filter(published_at__range=(now - REST, now))
    return eager or (Job.objects.open().filter(kind="embeddings").exists() and not resting.exists())


def publish_index(progress: Progress) -> bool:
    """Index the hung paintings that have been studied, and say whether that changed anything."""
    studied = embeddings.present().exclude(vector=b"").filter(is_hung("picture__paintings__"))
    rows = studied.values_list("picture__paintings", "picture__paintings__title", "pk", "picture__digest")
    entries, categories = sorted(map(_Entry._make, rows)), category_names()
    content = f"{_kind()}{hashlib.sha256(repr((entries, categories)).encode()).hexdigest()[:16]}"
    version = before = published_version()
    if not entries:
        version = ""
    elif not (before.startswith(content) and _read(before)):
        titles = [entry.title for entry in entries]
        store_vectors(["", *USUAL_WORDS, *chain(*PARALLEL_WORDS), *titles], progress)
        store_vectors(phrases := phrases_of(titles, categories), progress)
        # A file that replaces a damaged one needs a name of its own, or processes would keep the old.
        version = content + secrets.token_hex(4)
        _write(version, entries, phrases, progress)
    # The row follows the whole file, so no reader meets half of one. Those who have mapped an older one keep it.
    PublishedIndex(pk=1, version=version).save()
    with suppress(FileNotFoundError):
        for path in set(names_in(FOLDER)) - {_path_of(version)}:
            default_storage.delete(path)
    return version != before


def _kind() -> str:
    return hashlib.sha256(repr((FORMAT, model_files.RELEASE.name, USUAL_WORDS)).encode()).hexdigest()[:8]


def _path_of(version: str) -> str:
    return f"{FOLDER}/{version}.npy"


def _write(version: str, entries: list[_Entry], phrases: list[str], progress: Progress) -> None:
    usual_words = read_vectors(USUAL_WORDS)
    width = usual_words.shape[1]
    english, *others = (read_vectors(words).mean(axis=0) for words in PARALLEL_WORDS)
    record = layout(len(entries), width, len(phrases), len(others))
    with NamedTemporaryFile() as file:
        index = PictureIndex(np.lib.format.open_memmap(file.name, "w+", record, ()))
        index.begin([entry.painting for entry in entries], usual_words, read_vectors([""])[0])
        index.glossary.fill(phrases, index.directions(read_vectors(phrases)), np.array(others) - english)
        for start in range(0, len(entries), BATCH):
            progress(start, len(entries))
            batch = entries[places := slice(start, start + BATCH)]
            titles = read_vectors([entry.title for entry in batch])
            index.fill(places, *_picture_vectors([entry.embedding for entry in batch], width), titles, usual_words)
        default_storage.save(_path_of(version), File(file))


def _picture_vectors(ids: list[int], width: int) -> tuple[Floats, Floats]:
    """The whole pictures', and their quarters'."""
    rows = Embedding.objects.in_bulk(ids)
    if rows.keys() != set(ids):
        raise Unfinished  # A picture has just been deleted, so the job begins again.
    wholes = np.array([np.frombuffer(rows[pk].vector, PACKED, width) for pk in ids], np.float32)
    quarters = np.array([np.frombuffer(rows[pk].quarters, np.int8) for pk in ids], np.float32)
    return wholes, quarters.reshape(len(ids), QUARTERS, width)


def _read(version: str) -> PictureIndex | None:
    """Mapped, so that a machine's processes share the 190 MB of 50,000 paintings. From a bucket, each has a copy."""
    if not version:
        return None
    try:
        if isinstance(default_storage, FileSystemStorage):
            return _mapped(default_storage.path(_path_of(version)))
        with default_storage.open(_path_of(version)) as stored, NamedTemporaryFile() as copy:
            shutil.copyfileobj(stored, copy)
            copy.flush()
            return _mapped(copy.name)
    except Exception as error:  # Each storage and each kind of damage raises its own.
        logger.warning("The picture index %s cannot be read and will be rebuilt: %s", version, error)
        return None


def _mapped(path: str) -> PictureIndex:
    return PictureIndex(np.asarray(np.load(path, mmap_mode="r")))
