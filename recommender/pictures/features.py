"""Measuring pictures. Colour and texture are quick; embeddings are made a few seconds at a time."""

import logging
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from PIL import Image

from museum.images import ImageError, thumbnail_of
from museum.jobs import JobError, Progress, Unfinished
from museum.models import Painting, Picture
from recommender.engine.pictures.features import colour_histogram, texture_statistics
from recommender.models import Features, pack

logger = logging.getLogger(__name__)

BATCH = 100
EMBEDDING_CHUNK_SECONDS = 10
REPOSITORY = "facebook/dinov2-small"
FILE = "model.safetensors"


def hung_features() -> QuerySet[Features]:
    return Features.objects.filter(picture__in=Painting.objects.hung().values("picture"))


def unmeasured() -> QuerySet[Picture]:
    return Picture.objects.filter(features=None, pk__in=Painting.objects.hung().values("picture"))


def unembedded() -> QuerySet[Features]:
    return hung_features().filter(embedding=None)


def measure(pictures: list[Picture], progress: Progress = lambda done, total: None) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for start in range(0, len(pictures), BATCH):
            progress(start, len(pictures))
            measured = filter(None, pool.map(_measure, pictures[start : start + BATCH]))
            Features.objects.bulk_create(list(measured), ignore_conflicts=True)


def _measure(picture: Picture) -> Features | None:
    image = _thumbnail(picture)
    if image is None:
        return None
    return Features(picture=picture, colour=pack(colour_histogram(image)), texture=pack(texture_statistics(image)))


def embed_some(progress: Progress) -> None:
    """Embed for a few seconds, then raise Unfinished if pictures remain."""
    from recommender.engine.pictures.embedding import Embedder  # It imports SciPy.

    embedder, waiting = Embedder(find_weights()), unembedded().count()
    total, deadline = hung_features().count(), time.monotonic() + EMBEDDING_CHUNK_SECONDS
    pictures = Picture.objects.filter(features__in=unembedded()).order_by("pk")
    for picture in list(pictures[:1000]):
        image = _thumbnail(picture)
        # Empty rather than null, so that a picture whose files are lost does not hold up the rest.
        embedding = b"" if image is None else pack(embedder.embed([image])[0])
        Features.objects.filter(picture=picture).update(embedding=embedding)
        waiting -= 1
        progress(total - waiting, total)
        if time.monotonic() > deadline:
            break
    if waiting > 0:
        raise Unfinished


def _thumbnail(picture: Picture) -> Image.Image | None:
    try:
        return thumbnail_of(picture)
    except (ImageError, FileNotFoundError) as error:
        logger.warning("Picture %s cannot be read: %s", picture, error)
        return None


class WeightsMissing(JobError):
    pass


def find_weights() -> Path:
    """The weights file, fetched into the Hugging Face cache on first use."""
    if not settings.EMBEDDINGS:
        raise WeightsMissing(_("Embeddings are switched off by ENFILADE_EMBEDDINGS."))
    if settings.WEIGHTS_FOLDER:
        path = Path(settings.WEIGHTS_FOLDER) / FILE
        if not path.is_file():
            raise WeightsMissing(_("ENFILADE_WEIGHTS names a folder without %(file)s.") % {"file": FILE})
        return path

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(REPOSITORY, FILE), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(REPOSITORY, FILE))
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        raise WeightsMissing(
            _(
                "The image model %(name)s could not be fetched from Hugging Face (%(cause)s). Predictions go on "
                "with colour, texture and the catalogue. Allow the download, or put its %(file)s in a folder "
                "and name that in ENFILADE_WEIGHTS."
            )
            % {"name": REPOSITORY, "cause": type(error).__name__, "file": FILE}
        ) from error
