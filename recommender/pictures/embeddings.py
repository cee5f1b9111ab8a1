"""The image model's vectors of the pictures: making them a few seconds at a time, and reading them."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from museum.jobs import Progress, name_step
from museum.models import Museum, Painting, Picture
from recommender.models import PACKED, Embedding, pack
from recommender.pictures import model_files
from recommender.pictures.features import readable_thumbnail
from recommender.pictures.image_model import picture_encoder

CHUNK_SECONDS = 10
# Each takes 30 MB.
MOST_THREADS = 4
ROWS_AT_ONCE = 1000

# The hung paintings' ids, rising, and a row for each.
Vectors = tuple[NDArray[np.int64], NDArray[np.float16]]


def present() -> QuerySet[Embedding]:
    return Embedding.objects.filter(model=model_files.RELEASE.name)


def former() -> QuerySet[Embedding]:
    return Embedding.objects.exclude(model=model_files.RELEASE.name)


def hung_pictures() -> QuerySet[Picture]:
    return Picture.objects.filter(pk__in=Painting.objects.hung().values("picture"))


def unstudied() -> QuerySet[Picture]:
    return hung_pictures().filter(~Exists(present().filter(picture=OuterRef("pk"))))


def has_work() -> bool:
    """A restored museum may have all its vectors, and yet need the model to search them."""
    if not model_files.is_ready():
        return hung_pictures().exists()
    return unstudied().exists() or former().exists()


def study_some(progress: Progress) -> bool:
    """Study pictures for a few seconds, and say whether that was all of them. Then the model's memory is given back."""
    encoder = picture_encoder(progress)
    name_step(_("Studying the pictures"))

    def study(picture: Picture) -> bytes:
        image = readable_thumbnail(picture)
        return b"" if image is None else pack(encoder.encode(image))

    total = hung_pictures().count()
    done = total - unstudied().count()
    threads, deadline = min(os.cpu_count() or 1, MOST_THREADS), time.monotonic() + CHUNK_SECONDS
    waiting = iter(list(unstudied().order_by("pk")[:ROWS_AT_ONCE]))
    with ThreadPoolExecutor(threads) as pool:
        while batch := list(islice(waiting, 4 * threads)):
            progress(done, total)
            _store(dict(zip(batch, pool.map(study, batch), strict=True)))
            done += len(batch)
            if time.monotonic() > deadline:
                break
    progress(done, total)
    return not unstudied().exists()


def _store(vectors: dict[Picture, bytes]) -> None:
    name, remaining = model_files.RELEASE.name, Picture.objects.filter(pk__in=[picture.pk for picture in vectors])
    rows = [Embedding(picture=picture, model=name, vector=vectors[picture]) for picture in remaining]
    Embedding.objects.bulk_create(rows, ignore_conflicts=True)


def taste_vectors() -> Vectors:
    """All from one model. A former one's serve until the present one has studied as many hung pictures."""
    counts = Embedding.objects.filter(picture__in=hung_pictures()).values_list("model").annotate(Count("picture"))
    name = model_files.RELEASE.name
    best, _count = max(counts, key=lambda row: (row[1], row[0] == name), default=(name, 0))
    return _read(best, parts=1)


def pooled_vectors() -> Vectors:
    """Unit rows to compare with `encode_texts`, for the hung paintings whose pictures have been studied."""
    return _read(model_files.RELEASE.name, parts=2)


def vectors_marker() -> tuple[object, ...]:
    """Changes whenever `pooled_vectors` may have. One quick query."""
    newest = Subquery(Embedding.objects.order_by("-pk").values("pk")[:1])
    return tuple(Museum.objects.annotate(newest=newest).values_list("revision", "newest").first() or ())


def _read(model: str, parts: int) -> Vectors:
    """The first of that many equal parts of each vector. Rows go straight into the matrix, with no second copy."""
    paintings = Painting.objects.hung().order_by("pk").values_list("pk", "picture")
    ids, pictures = np.array(list(paintings.exclude(picture=None)), np.int64).reshape(-1, 2).T
    # By picture, because the database would copy every vector to sort them.
    places: dict[int, list[int]] = {}
    for place, picture in enumerate(pictures.tolist()):
        places.setdefault(picture, []).append(place)
    matrix, found = np.zeros((len(ids), 0), np.float16), np.zeros(len(ids), bool)
    for picture, vector in (
        Embedding.objects.filter(model=model).values_list("picture", "vector").iterator(ROWS_AT_ONCE)
    ):
        if vector and picture in places:
            row = np.frombuffer(vector, PACKED)
            if not matrix.size:
                matrix = np.zeros((len(ids), len(row) // parts), np.float16)
            for place in places[picture]:
                matrix[place], found[place] = row[: matrix.shape[1]], True
    if found.all():
        return ids, matrix
    for place, source in enumerate(np.flatnonzero(found)):
        matrix[place] = matrix[source]
    return ids[found], matrix[: found.sum()]
