"""Stored vectors of the texts that jobs need again and again: titles, and the vocabulary."""

import hashlib
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from django.utils.translation import gettext as _

from museum.bulk_edits import batches
from museum.jobs import Progress, Unfinished, name_step
from recommender.engine.arrays import Floats
from recommender.engine.kernels import unit_rows
from recommender.models import TextVector, pack_directions
from recommender.pictures import model_files
from recommender.pictures.embeddings import CHUNK_SECONDS, THREADS
from recommender.pictures.image_model import text_encoder

STORED_AT_ONCE = 20


def key_of(text: str) -> str:
    return hashlib.sha256(f"{model_files.RELEASE.name} {text.lower()}".encode()).hexdigest()[:32]


def store_vectors(texts: Iterable[str], progress: Progress) -> None:
    """Encode those that have none. After a few seconds it raises Unfinished, if some remain."""
    wanted = {key_of(text): text for text in texts}
    missing = sorted(wanted.keys() - _stored_keys())
    if not missing:
        return
    encoder = text_encoder(progress)
    name_step(_("Reading the titles and the vocabulary"))
    deadline = time.monotonic() + CHUNK_SECONDS

    def read(key: str) -> TextVector:
        return TextVector(key, pack_directions(encoder.encode([wanted[key]])[0]))

    with ThreadPoolExecutor(THREADS) as pool:
        for start in range(0, len(missing), STORED_AT_ONCE):
            progress(len(wanted) - len(missing) + start, len(wanted))
            if time.monotonic() > deadline:
                raise Unfinished
            rows = list(pool.map(read, missing[start : start + STORED_AT_ONCE]))
            TextVector.objects.bulk_create(rows, ignore_conflicts=True)


def read_vectors(texts: Sequence[str]) -> Floats:
    """A unit row for each. Raises KeyError for one that is not stored."""
    keys = [key_of(text) for text in texts]
    stored = {}
    for batch in batches(keys):
        stored.update(dict(TextVector.objects.filter(key__in=batch).values_list("key", "vector")))
    return unit_rows(np.array([np.frombuffer(stored[key], np.int8) for key in keys], np.float32))


def keep_only(texts: Iterable[str]) -> None:
    for batch in batches(sorted(_stored_keys() - set(map(key_of, texts)))):
        TextVector.objects.filter(key__in=batch).delete()


def _stored_keys() -> set[str]:
    return set(TextVector.objects.values_list("key", flat=True))
