"""Measuring the pictures' colour and texture."""

import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db.models import QuerySet
from PIL import Image

from museum.images import ImageError, thumbnail_of
from museum.jobs import Progress
from museum.models import Painting, Picture
from recommender.engine.pictures.features import colour_histogram, texture_statistics
from recommender.models import Features, pack

logger = logging.getLogger(__name__)

BATCH = 100


def hung_features() -> QuerySet[Features]:
    return Features.objects.filter(picture__in=Painting.objects.hung().values("picture"))


def unmeasured() -> QuerySet[Picture]:
    return Picture.objects.filter(features=None, pk__in=Painting.objects.hung().values("picture"))


def measure(pictures: list[Picture], progress: Progress = lambda done, total: None) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for start in range(0, len(pictures), BATCH):
            progress(start, len(pictures))
            measured = filter(None, pool.map(_measure, pictures[start : start + BATCH]))
            Features.objects.bulk_create(list(measured), ignore_conflicts=True)


def _measure(picture: Picture) -> Features | None:
    image = readable(picture, thumbnail_of)
    if image is None:
        return None
    return Features(picture=picture, colour=pack(colour_histogram(image)), texture=pack(texture_statistics(image)))


def readable(picture: Picture, load: Callable[[Picture], Image.Image]) -> Image.Image | None:
    try:
        return load(picture)
    except (ImageError, FileNotFoundError) as error:
        logger.warning("Picture %s cannot be read: %s", picture, error)
        return None
