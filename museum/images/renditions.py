"""Whole images for pages. The common sizes are made on import, and the others when first asked for.

All come from the master: a high-quality JPEG at the largest size that is served whole.
"""

import math
import threading
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django.core.files.storage import default_storage
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from museum.images import files
from museum.images.decoding import decode
from museum.images.limits import ImageError
from museum.images.sizes import LARGEST_WHOLE, THUMBNAIL, Shape, detail_shape, fit, is_scroll
from museum.models import Picture

ENCODINGS: dict[str, dict[str, Any]] = {
    "jpg": {"format": "JPEG", "quality": 88},
    "webp": {"format": "WEBP", "quality": 76, "method": 2},
}
MADE_ON_IMPORT = (800, THUMBNAIL)
LOGO_SIZE = 720
# However many requests find a size missing, a process makes it once, and one at a time.
_render_lock = threading.RLock()


def encode(image: Image.Image, kind: str) -> BytesIO:
    encoded = BytesIO()
    image.save(encoded, **ENCODINGS[kind])
    return encoded


@dataclass(frozen=True)
class Renditions:
    digest: str
    original: str
    shape: Shape

    @classmethod
    def of(cls, picture: Picture) -> "Renditions":
        return cls(picture.digest, picture.original, (picture.width, picture.height))

    @property
    def master_size(self) -> int:
        return min(max(self.shape), LARGEST_WHOLE)

    @property
    def original_pixels(self) -> int:
        return math.prod(self.shape)

    @property
    def detail(self) -> "DetailRenditions | None":
        """Only a scroll has one."""
        if not is_scroll(self.shape):
            return None
        return DetailRenditions(self.digest, self.original, detail_shape(self.shape), self)

    def name(self, filename: str) -> str:
        return f"{files.renditions_folder(self.digest)}/{filename}"

    def has_master(self) -> bool:
        return default_storage.exists(self.name(f"{self.master_size}.jpg"))

    def write_common(self, image: Image.Image) -> Image.Image:
        """Store the master and the sizes that most pages show, each made from the last. Gives the smallest."""
        self._write(image, "jpg")
        for size in sorted({min(size, self.master_size) for size in MADE_ON_IMPORT}, reverse=True):
            image = image.resize(fit(self.shape, size))
            self._write(image, "webp")
        return image

    def stored(self, size: int, kind: str) -> bytes:
        return files.read(self.name(f"{size}.{kind}"))

    def get(self, size: int, kind: str) -> bytes:
        """The stored rendition, which is made if it is missing. `kind` is a key of ENCODINGS."""
        if content := self.stored(size, kind):
            return content
        with _render_lock:
            master = self.master()
            # Another thread, or rebuilding the master, may have made it meanwhile.
            return self.stored(size, kind) or self._write(master.resize(fit(self.shape, size)), kind)

    def master(self) -> Image.Image:
        """Rebuilt from the original if it is missing or damaged."""
        try:
            return _load(self.stored(self.master_size, "jpg"))
        except OSError:
            with _render_lock:
                image = self.from_original(self.master_size)
                self.write_common(image)
            return image

    def logo(self) -> bytes:
        name = self.name(f"logo-{LOGO_SIZE}.png")
        if content := files.read(name):
            return content
        encoded = BytesIO()
        with _render_lock:
            self.from_original(LOGO_SIZE, transparent=True).save(encoded, "PNG")
        return _store(name, encoded)

    def from_original(self, size: int, *, transparent: bool = False) -> Image.Image:
        try:
            with default_storage.open(self.original) as file:
                return decode(file, size, transparent=transparent).image
        except FileNotFoundError as error:
            raise ImageError(_("The original image is missing from storage. Add it again.")) from error

    def _write(self, image: Image.Image, kind: str) -> bytes:
        return _store(self.name(f"{max(image.size)}.{kind}"), encode(image, kind))


@dataclass(frozen=True)
class DetailRenditions(Renditions):
    """The middle of a scroll, which as a whole would be a line on a card."""

    whole: Renditions

    @property
    def original_pixels(self) -> int:
        return self.whole.original_pixels

    def name(self, filename: str) -> str:
        return super().name(f"detail-{filename}")

    def from_original(self, size: int, *, transparent: bool = False) -> Image.Image:
        scroll = self.whole.from_original(math.ceil(max(self.whole.shape) * size / max(self.shape)))
        return ImageOps.fit(scroll, fit(self.shape, size))


def _store(name: str, encoded: BytesIO) -> bytes:
    """On a full disk a rendition is served all the same, and made again the next time."""
    content = encoded.getvalue()
    with suppress(OSError):
        files.write(name, encoded)
    return content


def thumbnail_of(picture: Picture) -> Image.Image:
    """The picture at about 400 pixels, for measuring."""
    renditions = Renditions.of(picture)
    size = min(THUMBNAIL, renditions.master_size)
    try:
        return _load(renditions.get(size, "webp"))
    except OSError:
        return renditions.write_common(renditions.master())


def _load(content: bytes) -> Image.Image:
    return Image.open(BytesIO(content), formats=["JPEG", "WEBP"]).convert("RGB")
