"""The embeddings of pictures that are in no museum, kept on this machine so that each is studied once."""

import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image

from museum.jobs import Progress
from recommender.engine.arrays import Floats
from recommender.pictures.image_model import picture_encoder
from recommender.pictures.model_files import prepared_folder


class KeepingEncoder:
    """Keeps a file for each picture, beside the prepared model and named by the pixels. Threads may share it."""

    def __init__(self, progress: Progress) -> None:
        """Raises ModelUnavailable."""
        self._encoder = picture_encoder(progress)
        self._folder = Path(f"{prepared_folder()}-embeddings")
        self.size = self._encoder.size

    def encode(self, image: Image.Image) -> Floats:
        name = hashlib.sha256(f"{image.mode} {image.size}".encode() + image.tobytes()).hexdigest()
        # NumPy refuses a file that is cut short, so one that is still being written, or never was, is no harm.
        with suppress(OSError, ValueError, EOFError):
            return np.asarray(np.load(self._folder / f"{name}.npy"))
        embedding = self._encoder.encode(image)
        with suppress(OSError):  # The folder may be read-only, or the disk full.
            self._folder.mkdir(exist_ok=True)
            np.save(self._folder / f"{name}.npy", embedding)
        return embedding
