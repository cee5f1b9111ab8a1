"""The image model in a web process, where it puts texts among the pictures."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path

from cachetools import LRUCache, cached

from recommender.engine.arrays import Floats
from recommender.engine.siglip.encoders import TextEncoder
from recommender.pictures.model_files import is_ready, prepared_folder

logger = logging.getLogger(__name__)


def encode_texts(texts: Sequence[str]) -> Floats | None:
    """A unit row for each text, or None while the model is switched off or not prepared on this machine.

    It never downloads or prepares. A text takes one core for about 25 ms, during which other threads run.
    """
    if not is_ready():
        return None
    folder = prepared_folder()
    try:
        encoder = _encoder(folder, folder.stat().st_mtime_ns)
        return encoder.encode(texts) if encoder else None
    except OSError:  # The folder was deleted a moment ago.
        return None


@cached(LRUCache(1), condition=threading.Condition())
def _encoder(folder: Path, made_at: int) -> TextEncoder | None:
    try:
        return TextEncoder(folder)
    except OSError:
        raise
    except Exception as error:  # ONNX Runtime's errors have no other base.
        logger.error("The image model cannot be loaded. Delete %s and restart the museum. %s", folder, error)
        return None
