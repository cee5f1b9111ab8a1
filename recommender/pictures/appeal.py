"""Adding the image model's guess at appeal to what is known of the paintings."""

import logging
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from recommender.engine.arrays import Floats
from recommender.engine.content import Content
from recommender.engine.pictures.appeal import direction_of_appeal, guess_appeal
from recommender.pictures.kept_embeddings import keeping_text_encoder
from recommender.pictures.model_files import ModelUnavailable, is_ready, prepared_folder

logger = logging.getLogger(__name__)


def with_guess(content: Content) -> Content:
    """The embeddings must be the present model's. Where it is not ready on this machine, there is no guess."""
    if not content.embedding.size or not is_ready():
        return content
    try:
        direction = _direction(prepared_folder())
    except ModelUnavailable as error:
        logger.error("%s", error)
        return content
    return replace(content, guess=guess_appeal(content.embedding, direction))


@lru_cache(1)
def _direction(folder: Path) -> Floats:
    """Only this is kept between refits, and the encoder's memory is given back."""
    return direction_of_appeal(keeping_text_encoder())
