"""Reading an image file: upright, in sRGB, at the size wanted, in bounded memory."""

import math
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import pi_heif
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageFilter, ImageOps, UnidentifiedImageError

from museum.images import colour, colour_spaces, limits
from museum.images.limits import FORMATS, ImageError
from museum.images.sizes import Shape, fit

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow's own cap is below a large scan; `open_header` checks the museum's before any pixel is read.
Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS

BAND_PIXELS = 4_000_000
MOST_PREVIEWS = 20
CHECK_SIZE = 64
# The EXIF orientations that exchange width and height.
SIDEWAYS = (5, 6, 7, 8)
DECODER_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, LookupError, TypeError, struct.error)


@dataclass(frozen=True)
class Decoded:
    image: Image.Image
    # Of the whole picture, upright.
    shape: Shape
    suffix: str


def open_upright(path: Path, long_side: int) -> Image.Image:
    """The file as an upright sRGB image, no larger than `long_side`."""
    with opened(path) as file:
        return decode(file, long_side).image


def checked_shape(path: Path) -> Shape:
    """The file's shape, once it has been decoded to see that it is whole."""
    with opened(path) as file:
        return decode(file, CHECK_SIZE).shape


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        check_bytes(path.stat().st_size)
        file = path.open("rb")
    except OSError as error:
        raise ImageError(_("The image cannot be opened: %(why)s.") % {"why": error.strerror}) from error
    with file:
        yield file


def check_bytes(size: int) -> None:
    if not size:
        raise ImageError(_("The image file is empty."))
    if size > limits.MAX_BYTES:
        message = _("The image file has %(size)d MB and the limit is %(limit)d MB. Save a smaller copy.")
        raise ImageError(message % {"size": math.ceil(size / 1e6), "limit": limits.MAX_BYTES / 1e6})


def decode(file: IO[bytes], size: int, *, transparent: bool = False) -> Decoded:
    try:
        source, image_format = open_header(file)
        with limits.memory.reserve(source.width * source.height * image_format.pixel_bytes):
            return Decoded(*_read(source, size, transparent), image_format.suffixes[0])
    except UnidentifiedImageError as error:
        message = _("The file is damaged or is not an image. Use JPEG, PNG, TIFF, WebP, AVIF, HEIC or JPEG 2000.")
        raise ImageError(message) from error
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(limits.MAX_PIXELS) from error
    except DECODER_ERRORS as error:
        raise ImageError(_("The image is damaged or cut short. Save or copy it again.")) from error


def open_header(file: IO[bytes]) -> tuple[Image.Image, limits.Format]:
    source = Image.open(file, formats=list(FORMATS))
    if source.format == "TIFF":
        _pass_over_previews(source)
    # A camera's JPEG that carries a preview opens as MPO.
    image_format = FORMATS.get(source.format or "", FORMATS["JPEG"])
    if source.width * source.height > image_format.max_pixels:
        raise _too_many_pixels(image_format.max_pixels)
    if source.format == "JPEG2000":
        source.info["icc_profile"] = _jpeg2000_profile(file)
    if source.format == "AVIF":
        source.info["nclx_profile"] = _avif_nclx(file)
    return source, image_format


def _pass_over_previews(tiff: Image.Image) -> None:
    """Turn to the first page that is not marked as a reduced copy of another."""
    with suppress(*DECODER_ERRORS):
        for page in range(MOST_PREVIEWS):
            tiff.seek(page)
            tags = tiff.getexif()
            if not (tags.get(ExifTags.Base.NewSubfileType, 0) & 1 or tags.get(ExifTags.Base.SubfileType) == 2):
                return
    tiff.seek(0)


def _jpeg2000_profile(file: IO[bytes]) -> bytes:
    """Pillow passes over the box that holds it: a length, "colr", three bytes of method, the profile."""
    file.seek(0)
    head = file.read(1 << 20).partition(b"jp2c")[0]
    box = re.search(rb"(.{4})colr[\x02\x03]..", head, re.DOTALL)
    return head[box.end() : box.start() + int.from_bytes(box[1])] if box else b""


def _avif_nclx(file: IO[bytes]) -> dict[str, int]:
    """Pillow passes over this box too. The keys are those that the HEIF decoder gives."""
    file.seek(0)
    if box := re.search(rb"colrnclx(..)(..)", file.read(1 << 16).partition(b"mdat")[0], re.DOTALL):
        return {"color_primaries": int.from_bytes(box[1]), "transfer_characteristics": int.from_bytes(box[2])}
    return {}


def _too_many_pixels(limit: int) -> ImageError:
    message = _("The image is over the limit of %(limit)d megapixels for its format. Save a smaller copy.")
    return ImageError(message % {"limit": limit / 1e6})


def _read(source: Image.Image, size: int, transparent: bool) -> tuple[Image.Image, Shape]:
    shape = source.size
    # A JPEG is decoded at a fraction of its size, where that is enough.
    drafted = source.draft(None, fit(shape, size))
    source.load()
    if not drafted:
        # Some formats turn themselves upright as they load.
        shape = source.size
    orientation, says_adobe_rgb = _read_exif(source)
    profile = None if source.mode == "LAB" else source.info.get("icc_profile")
    image = _shrink(source, drafted[1][2:] if drafted else shape, fit(shape, size), transparent)
    image = colour.to_srgb(image, profile if isinstance(profile, bytes) else None)
    if not profile and (table := _named_colour_space(source, says_adobe_rgb)):
        image = image.filter(table)
    image.info = {}
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    return image, (shape[1], shape[0]) if orientation in SIDEWAYS else shape


def _read_exif(source: Image.Image) -> tuple[object, bool]:
    """The orientation, and whether the colours are Adobe RGB, which cameras say without embedding a profile."""
    orientation = None
    try:
        exif = source.getexif()
        orientation = exif.get(ExifTags.Base.Orientation)
        uncalibrated = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.ColorSpace) == 0xFFFF
        return orientation, uncalibrated and exif.get_ifd(ExifTags.IFD.Interop).get(1) == "R03"
    except DECODER_ERRORS:
        return orientation, False


def _named_colour_space(source: Image.Image, says_adobe_rgb: bool) -> ImageFilter.Color3DLUT | None:
    nclx = source.info.get("nclx_profile")
    table = nclx and colour_spaces.from_nclx(nclx["color_primaries"], nclx["transfer_characteristics"])
    return table or (colour_spaces.adobe_rgb() if says_adobe_rgb else None)


def _grey_levels(source: Image.Image) -> tuple[int, int]:
    """Black and white in deep grey. Pillow leaves a TIFF's samples as they are, and gives other formats 16 bits."""
    tags = getattr(source, "tag_v2", {})
    is_signed = tags.get(ExifTags.Base.SampleFormat, (1,))[0] == 2
    # Signed samples have no agreed range, and usually hold 16 bits.
    most = 2 ** (16 if is_signed else tags.get(ExifTags.Base.BitsPerSample, (16,))[0]) - 1
    return (most, 0) if tags.get(ExifTags.Base.PhotometricInterpretation) == 0 else (0, most)


def _shrink(source: Image.Image, extent: tuple[float, ...], shape: Shape, transparent: bool) -> Image.Image:
    """Convert and reduce a band at a time, since converting a whole scan could take gigabytes."""
    factor = max(int(max(extent) / max(shape) / 1.5), 1)
    rows = max(BAND_PIXELS // source.width // factor, 1) * factor
    levels = _grey_levels(source)
    mode = colour.eight_bit(source.crop((0, 0, 1, 1)), levels, transparent=transparent).mode
    reduced = Image.new(mode, (math.ceil(source.width / factor), math.ceil(source.height / factor)), None)
    for top in range(0, source.height, rows):
        band = source.crop((0, top, source.width, min(top + rows, source.height)))
        band = colour.eight_bit(band, levels, transparent=transparent)
        reduced.paste(band.reduce(factor) if factor > 1 else band, (0, top // factor))
    if reduced.size == shape:
        return reduced
    return reduced.resize(shape, Image.Resampling.BICUBIC, (0, 0, extent[0] / factor, extent[1] / factor))
