"""Running the image model: on texts in any process, and on pictures in jobs and commands."""

import logging
import math
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from cachetools import LRUCache, cached
from django.utils.translation import gettext as _

from museum.jobs import Progress
from recommender.engine.arrays import Floats
from recommender.engine.siglip.encoders import PictureEncoder, TextEncoder
from recommender.pictures.model_files import ModelUnavailable, is_ready, prepare, prepared_folder

logger = logging.getLogger(__name__)

Encoder = TypeVar("Encoder")


def encode_texts(texts: Sequence[str]) -> Floats | None:
    """A unit row for each text, or None while the model is switched off or not prepared on this machine.

    It never downloads or prepares. A text takes one core for about 25 ms, during which other threads run.
    """
    with suppress(OSError):  # The folder was deleted a moment ago.
        if encoder := _ready_encoder():
            return encoder.encode(texts)
    return None


def knows_word(word: str, commonest: float = math.inf) -> bool:
    """Whether it is a word in one of the model's languages, or one of that many. False without the model."""
    with suppress(OSError):
        if encoder := _ready_encoder():
            return encoder.knows(word, commonest)
    return False


def _ready_encoder() -> TextEncoder | None:
    folder = prepared_folder()
    return _text_encoder(folder, folder.stat().st_mtime_ns) if is_ready() else None


def picture_encoder(progress: Progress) -> PictureEncoder:
    """Fetches and prepares the model if need be, or raises ModelUnavailable. Its memory goes when it is dropped."""
    return _load(PictureEncoder, prepare(progress))


def text_encoder(progress: Progress) -> TextEncoder:
    """Likewise, for a job."""
    return _load(TextEncoder, prepare(progress))


@cached(LRUCache(1), condition=threading.Condition())
def _text_encoder(folder: Path, made_at: int) -> TextEncoder | None:
    try:
        return _load(TextEncoder, folder)
    except ModelUnavailable as error:
        logger.error("%s", error)
        return None


def _load(kind: Callable[[Path], Encoder], folder: Path) -> Encoder:
    try:
        return kind(folder)
    except Exception as error:  # ONNX Runtime's errors have no other base.
        message = _("The image model cannot be loaded (%(cause)s). Delete %(folder)s and restart the museum.")
        raise ModelUnavailable(message % {"cause": type(error).__name__, "folder": folder}) from error
