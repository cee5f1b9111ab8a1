"""The image model's vectors of the pictures: making them a few seconds at a time, and reading them."""

import os
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.db.models.functions import Length
from django.utils.translation import gettext as _
from numpy.typing import NDArray
from PIL import Image

from museum.images.renditions import Renditions
from museum.jobs import Progress, name_step
from museum.models import Painting, Picture
from recommender.models import PACKED, Embedding, pack, pack_directions
from recommender.pictures import model_files
from recommender.pictures.features import readable
from recommender.pictures.image_model import picture_encoder

CHUNK_SECONDS = 10
# Each takes 30 MB.
THREADS = min(os.cpu_count() or 1, 4)
ROWS_AT_ONCE = 1000
LOST_SAMPLE = 5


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


def notice_recovered_pictures() -> None:
    """Those whose files were lost are to be studied after all, if a sample shows that some have come back."""
    lost = present().alias(size=Length("vector")).filter(size=0)
    sample = Picture.objects.filter(embeddings__in=lost).order_by("?")[:LOST_SAMPLE]
    if any(readable(picture, _master_of) is not None for picture in sample):
        lost.delete()


def study_some(progress: Progress) -> bool:
    """Study pictures for a few seconds, and say whether that was all of them. Then the model's memory is given back."""
    encoder = picture_encoder(progress)
    name_step(_("Studying the pictures"))

    def study(picture: Picture) -> Embedding:
        row = Embedding(picture=picture, model=model_files.RELEASE.name, vector=b"")
        if (image := readable(picture, _master_of)) is not None:
            vector, quarters = encoder.encode_with_quarters(image)
            row.vector, row.quarters = pack(vector), pack_directions(quarters)
        return row

    total = hung_pictures().count()
    done = total - unstudied().count()
    deadline = time.monotonic() + CHUNK_SECONDS
    waiting = iter(list(unstudied().order_by("pk")[:ROWS_AT_ONCE]))
    with ThreadPoolExecutor(THREADS) as pool:
        while batch := list(islice(waiting, 4 * THREADS)):
            progress(done, total)
            _store(list(pool.map(study, batch)))
            done += len(batch)
            if time.monotonic() > deadline:
                break
    progress(done, total)
    return not unstudied().exists()


def _master_of(picture: Picture) -> Image.Image:
    """The model sees a thumbnail's compression, which would cost search about 0.015 of its precision."""
    return Renditions.of(picture).master()


def _store(rows: list[Embedding]) -> None:
    remaining = Picture.objects.in_bulk([row.picture_id for row in rows])
    Embedding.objects.bulk_create([row for row in rows if row.picture_id in remaining], ignore_conflicts=True)


def taste_vectors(pictures: Sequence[int | None]) -> NDArray[np.float16]:
    """A row for each of these ids, of zeros where there is no vector.

    All are from one model. A former one's serve until the present one has studied as many hung pictures.
    """
    counts = Embedding.objects.filter(picture__in=hung_pictures()).values_list("model").annotate(Count("picture"))
    name = model_files.RELEASE.name
    model, _count = max(counts, key=lambda row: (row[1], row[0] == name), default=(name, 0))
    places = defaultdict(list)
    for place, picture in enumerate(pictures):
        places[picture].append(place)
    # Each goes straight into the matrix, which takes 150 MB at 50,000 paintings.
    matrix = np.zeros((len(pictures), 0), np.float16)
    rows = Embedding.objects.filter(model=model).values_list("picture", "vector")
    for picture, vector in rows.iterator(ROWS_AT_ONCE):
        if vector and picture in places:
            if not matrix.size:
                matrix = np.zeros((len(pictures), len(vector) // PACKED.itemsize), np.float16)
            matrix[places[picture]] = np.frombuffer(vector, PACKED)
    return matrix
