"""What an image may be, and how much memory all the threads that decode images may hold together."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

MAX_BYTES = 2_000_000_000
MAX_PIXELS = 300_000_000
SHARED_MEMORY = 1_000_000_000


class ImageError(Exception):
    """An image that cannot be used. The message is for the curator."""


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    # The most that its decoder holds for each pixel.
    pixel_bytes: int
    max_pixels: int = MAX_PIXELS


# By Pillow's names. It knows many more, some of which it reads by running other programs.
FORMATS = {
    "JPEG": Format((".jpg", ".jpeg", ".jpe", ".jfif"), 8),
    "PNG": Format((".png",), 4),
    "TIFF": Format((".tif", ".tiff"), 8),
    "GIF": Format((".gif",), 4),
    "BMP": Format((".bmp",), 4),
    "WEBP": Format((".webp",), 16, 110_000_000),
    "AVIF": Format((".avif",), 16, 110_000_000),
    "HEIF": Format((".heic", ".heif", ".hif"), 16, 110_000_000),
    "JPEG2000": Format((".jp2", ".j2k", ".jpf", ".jpx"), 16, 110_000_000),
}
IMAGE_SUFFIXES = frozenset(suffix for each in FORMATS.values() for suffix in each.suffixes)


class MemoryBudget:
    """Threads reserve bytes in turn, and wait until they are free. One that needs more than the total runs alone."""

    def __init__(self, total: int) -> None:
        self._total = self._free = total
        self._queue = threading.Lock()
        self._released = threading.Condition()

    @contextmanager
    def reserve(self, need: int) -> Iterator[None]:
        need = min(need, self._total)
        with self._queue, self._released:
            self._released.wait_for(lambda: self._free >= need)
            self._free -= need
        try:
            yield
        finally:
            with self._released:
                self._free += need
                self._released.notify()


memory = MemoryBudget(SHARED_MEMORY)
