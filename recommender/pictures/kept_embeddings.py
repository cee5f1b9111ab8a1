"""Embeddings that belong to no museum, kept in a folder beside the prepared model so that each is made once."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import numpy as np
from PIL import Image

from museum.jobs import Progress
from recommender.engine.arrays import Floats
from recommender.pictures.image_model import picture_encoder, text_encoder
from recommender.pictures.model_files import prepared_folder


class KeepingEncoder:
    """A `PictureEncoder` that knows a picture again by its pixels. Raises ModelUnavailable."""

    def __init__(self, progress: Progress) -> None:
        self._encoder = picture_encoder(progress)
        self.size = self._encoder.size

    def encode(self, image: Image.Image) -> Floats:
        return _kept(f"{image.mode} {image.size}".encode() + image.tobytes(), partial(self._encoder.encode, image))


def keeping_text_encoder() -> Callable[[Sequence[str]], Floats]:
    """For fixed texts, never a visitor's. It loads the model only if need be, and may then raise ModelUnavailable."""
    encoder = cache(partial(text_encoder, lambda done, total: None))
    return lambda texts: _kept(repr(list(texts)).encode(), lambda: encoder().encode(texts))


def _kept(content: bytes, encode: Callable[[], Floats]) -> Floats:
    path = Path(f"{prepared_folder()}-embeddings", f"{hashlib.sha256(content).hexdigest()}.npy")
    # NumPy refuses a file that is cut short, so one that is still being written, or was never finished, does no harm.
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path))
    embedding = encode()
    with suppress(OSError):  # The folder may be read-only, or the disk full.
        path.parent.mkdir(exist_ok=True)
        np.save(path, embedding)
    return embedding
