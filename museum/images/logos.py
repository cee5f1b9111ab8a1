"""A museum's logos and its icon, each drawn for the background that it will lie on.

An address is signed and says all that is needed. So a preview can show what is not saved yet, a page that was opened
before a change keeps its logo, and nobody can ask for a painting in this way.
"""

from functools import lru_cache
from io import BytesIO
from typing import IO, Any, NamedTuple, cast

import numpy as np
from django.core.files.base import ContentFile, File
from django.urls import reverse
from django.utils.crypto import salted_hmac
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from museum.images import svg
from museum.images.decoding import check_bytes, decode
from museum.images.renditions import Renditions
from museum.look.colours import BLACK, CONTROL, WHITE, contrast, is_dark
from museum.models import Look, Picture

TAB_SIZE, HOME_SCREEN_SIZE = 96, 180
# The share of a logo's outline that each remedy must save.
WORTH_INVERTING, WORTH_A_PLATE = 0.04, 0.06
# A colour stands out with less contrast than a grey.
COLOUR_CONTRAST = 2.0
# Of 255: a pixel whose channels differ by less is a grey, and one whose channels differ by twice that is a colour.
GREY = 32


class Logo(NamedTuple):
    url: str
    width: int
    height: int


def trimmed(upload: "File[Any]") -> "File[Any]":
    """An SVG drawn as a PNG, and any image without the clear page round it, in which a logo would be a speck."""
    if svg.is_svg(content := upload.read(svg.MOST_BYTES + 1)):
        return ContentFile(svg.as_png(content))
    check_bytes(upload.size)
    image, png = decode(cast(IO[bytes], upload.file), svg.SIZE, transparent=True).image.convert("RGBA"), BytesIO()
    if (box := image.getbbox()) in (None, (0, 0, *image.size)):
        return upload
    image.crop(box).save(png, "PNG")
    return ContentFile(png.getvalue())


def logo_on(look: Look, background: str) -> Logo | None:
    """Where the museum has given both logos, neither is altered."""
    picture = (look.dark_logo or look.logo) if is_dark(background) else (look.logo or look.dark_logo)
    if not picture:
        return None
    use = "logo" if look.logo and look.dark_logo else f"on-{background[1:]}"
    return Logo(address(picture, use), picture.width, picture.height)


def address(picture: Picture, use: str) -> str:
    """`use` is "logo", "on-" and a colour, "tab" or "home"."""
    return reverse("drawn_logo", args=[picture.pk, signature(picture, use), use])


def signature(picture: Picture, use: str) -> str:
    return salted_hmac("logo", f"{picture.digest} {use}", algorithm="sha256").hexdigest()[:16]


@lru_cache(16)
def drawn(renditions: Renditions, use: str) -> bytes:
    image, png = Image.open(BytesIO(renditions.logo())).convert("RGBA"), BytesIO()
    if use == "tab":
        image = ImageOps.pad(image, (TAB_SIZE, TAB_SIZE))
    elif use == "home":
        # A phone would fill the clear parts with black.
        ground = min(WHITE, BLACK, key=lambda plate: _share_lost(image, plate))
        image = _on_plate(ImageOps.pad(image, (HOME_SCREEN_SIZE, HOME_SCREEN_SIZE)), ground, rounded=False)
    elif use.startswith("on-"):
        image = _visible_on(image, f"#{use[3:]}")
    image.save(png, "PNG")
    return png.getvalue()


def _share_lost(image: Image.Image, background: str) -> float:
    """Of its outline, which alone meets the background. One with no clear part has a background of its own."""
    solid = image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    if solid.getextrema() != (0, 255):
        return 0
    inner = ImageOps.crop(ImageOps.expand(solid, 1).filter(ImageFilter.MinFilter(3)), 1)
    outline = np.asarray(image)[np.asarray(ImageChops.subtract(solid, inner)) > 0][:, :3]
    sample = outline[:: len(outline) // 500 + 1]
    lost = [
        contrast(f"#{pixel.tobytes().hex()}", background) < (CONTROL if np.ptp(pixel) < GREY else COLOUR_CONTRAST)
        for pixel in sample
    ]
    return sum(lost) / len(lost)


def _visible_on(image: Image.Image, background: str) -> Image.Image:
    """As it is, or with its blacks and whites exchanged, or on a plate. Its colours are never changed."""
    swapped = _greys_inverted(image)
    options = [(_share_lost(image, background), image), (_share_lost(swapped, background) + WORTH_INVERTING, swapped)]
    for plate in (WHITE, BLACK):
        options.append((_share_lost(image, plate) + WORTH_A_PLATE, _on_plate(image, plate, rounded=True)))
    return min(options, key=lambda option: option[0])[1]


def _greys_inverted(image: Image.Image) -> Image.Image:
    pixels = np.array(image, np.float32)
    colours = pixels[..., :3]
    colours += (255 - 2 * colours) * (2 - np.ptp(colours, axis=2, keepdims=True) / GREY).clip(0, 1)
    return Image.fromarray(pixels.round().astype(np.uint8))


def _on_plate(image: Image.Image, colour: str, *, rounded: bool) -> Image.Image:
    """Of the same size, so that the page need not know."""
    plate, margin = Image.new("RGBA", image.size), min(image.size) // 8
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, *image.size), margin * rounded, colour)
    if image.getchannel("A").getextrema() != (255, 255):
        image = ImageOps.contain(image, (image.width - 2 * margin, image.height - 2 * margin))
    plate.alpha_composite(image, ((plate.width - image.width) // 2, (plate.height - image.height) // 2))
    return plate
