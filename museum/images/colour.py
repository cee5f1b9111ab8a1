"""From a file's own kind of pixel to sRGB."""

from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageChops, ImageCms, ImageFilter

_SPACES = {"L": "GRAY", "RGB": "RGB", "CMYK": "CMYK"}
# How a press prints paper, cyan, magenta, cyan on magenta, yellow, and those again on yellow.
_INKS = ["ffffff", "00aeef", "ec008c", "2e3192", "fff200", "00a651", "ed1c24", "363639"]
_ADOBE_GAMMA = 563 / 256
_ADOBE_TO_SRGB = np.array([[1.3984, -0.3984, 0], [0, 1, 0], [0, -0.0429, 1.0429]])


def eight_bit(image: Image.Image, *, transparent: bool) -> Image.Image:
    """In a mode that can be resized: L, RGB, CMYK or, to keep transparency, RGBA."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if image.mode == "LAB":
        return ImageCms.applyTransform(image, _from_lab()) or image
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if transparent:
            return image
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        return paper
    if image.mode in _SPACES:
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Takes what `eight_bit` gave, and may alter it. Like a browser, it ignores a profile that is unusable."""
    if image.mode == "RGBA":
        coloured = to_srgb(image.convert("RGB"), profile)
        coloured.putalpha(image.getchannel("A"))
        return coloured
    if profile and (transform := _transform(profile, image.mode)):
        if transform.input_mode != image.mode:
            image = image.convert(transform.input_mode)
        return transform.apply_in_place(image) if image.mode == "RGB" else transform.apply(image)
    if image.mode == "CMYK":
        return _as_printed(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def from_adobe_rgb(image: Image.Image) -> Image.Image:
    return image.filter(_adobe_table())


@lru_cache(maxsize=1)
def _adobe_table(steps: int = 33) -> ImageFilter.Color3DLUT:
    light = (np.indices((steps,) * 3).reshape(3, -1).T[:, ::-1] / (steps - 1)) ** _ADOBE_GAMMA
    light = (light @ _ADOBE_TO_SRGB.T).clip(0, 1)
    encoded = np.where(light < 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return ImageFilter.Color3DLUT(steps, encoded.ravel().tolist())


def _as_printed(image: Image.Image) -> Image.Image:
    """CMYK with no profile. Pillow's own conversion assumes pure inks, and is garish."""
    *inks, black = image.split()
    table = ImageFilter.Color3DLUT(2, [channel / 255 for channel in bytes.fromhex("".join(_INKS))])
    shade = black.point(lambda ink: 255 - ink * 220 / 255).convert("RGB")
    return ImageChops.multiply(Image.merge("RGB", inks).filter(table), shade)


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        space = source.profile.xcolor_space.strip()
        if space == "GRAY" and mode == "RGB":
            # Grey with transparency is read as RGB.
            mode = "L"
        if space != _SPACES[mode]:
            return None
        return _build(source, mode)
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None


@lru_cache(maxsize=1)
def _from_lab() -> ImageCms.ImageCmsTransform:
    return _build(ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")), "LAB")


def _build(source: ImageCms.ImageCmsProfile, mode: str) -> ImageCms.ImageCmsTransform:
    # Without its one-pixel cache a transform can be shared between threads.
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE
    intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
    return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", intent, flags)
