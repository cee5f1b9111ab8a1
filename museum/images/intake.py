"""Taking an image file into the museum."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any, cast

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone
from PIL import Image

from museum.images import files
from museum.images.decoding import check_bytes, decode, opened
from museum.images.fingerprints import fingerprint_of
from museum.images.renditions import Renditions
from museum.images.sizes import LARGEST_WHOLE
from museum.models import Picture


@dataclass(frozen=True)
class PreparedImage:
    """An image whose files are stored, and which has no row yet."""

    digest: str
    original: str
    width: int
    height: int
    colour: str
    fingerprint: bytes


def file_digest(path: Path) -> str:
    with opened(path) as file:
        return digest_of(file)


def prepare_image(path: Path) -> PreparedImage:
    """Store the original and its renditions. Uses no database, and is safe to repeat and to run in threads."""
    with opened(path) as file:
        return _prepare(file)


def store_picture(prepared: PreparedImage) -> Picture:
    fields = asdict(prepared) | {"stored_at": timezone.now()}
    picture, is_new = Picture.objects.update_or_create(digest=prepared.digest, defaults=fields)
    if not is_new:  # It may have been given again because its original was lost.
        picture.pyramids.exclude(failed_at=None).delete()
    return picture


def add_picture(image: "File[Any] | Path") -> Picture:
    if isinstance(image, Path):
        return store_picture(prepare_image(image))
    check_bytes(image.size)
    return store_picture(_prepare(cast(IO[bytes], image.file)))


def _prepare(file: IO[bytes]) -> PreparedImage:
    decoded = decode(file, LARGEST_WHOLE)
    digest = digest_of(file)
    original = files.original_name(digest, decoded.suffix)
    # Renditions first: their date tells the daily sweep that a deleted picture is on its way back.
    renditions = Renditions(digest, original, decoded.shape)
    thumbnail = renditions.write_common(decoded.image)
    if _is_damaged(original, digest):
        files.write(original, file, durable=True)
    files.keep(original, file)
    if renditions.detail:
        renditions.detail.master()
    colour = "#" + thumbnail.resize((1, 1), Image.Resampling.BOX).tobytes().hex()
    return PreparedImage(digest, original, *decoded.shape, colour, fingerprint_of(thumbnail))


def _is_damaged(original: str, digest: str) -> bool:
    try:
        with default_storage.open(original) as stored:
            return digest_of(stored) != digest
    except FileNotFoundError:
        return False


def digest_of(file: Any) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()
