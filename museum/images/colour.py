"""From a file's own kind of pixel to sRGB."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageChops, ImageCms, ImageFilter

_SPACES = {"L": "GRAY", "RGB": "RGB", "CMYK": "CMYK"}
# How a press prints paper, cyan, magenta, cyan on magenta, yellow, and those again on yellow.
_INKS = ["ffffff", "00aeef", "ec008c", "2e3192", "fff200", "00a651", "ed1c24", "363639"]


def eight_bit(image: Image.Image, levels: tuple[int, int], *, transparent: bool) -> Image.Image:
    """In a mode that can be resized: L, RGB, CMYK or, to keep transparency, RGBA.

    `levels` are the values of black and of white in a grey image of more than eight bits.
    """
    if image.mode.startswith("I"):
        black, white = levels
        # Pillow holds unsigned 32 bits as signed.
        samples = np.asarray(image).astype(np.uint32 if white >= 2**31 else np.int32).astype(np.float32)
        return Image.fromarray(((samples - black) * (255 / (white - black))).round().clip(0, 255).astype(np.uint8))
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if image.mode == "LAB":
        return _build_transform(ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")), "LAB").apply(image)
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
    """Takes what `eight_bit` gave. Like a browser, it ignores a profile that is unusable."""
    if image.mode == "RGBA":
        coloured = to_srgb(image.convert("RGB"), profile)
        coloured.putalpha(image.getchannel("A"))
        return coloured
    if profile and (transform := _transform(profile, image.mode)):
        return transform.apply(image if image.mode == transform.input_mode else image.convert(transform.input_mode))
    if image.mode == "CMYK":
        return _as_printed(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _as_printed(image: Image.Image) -> Image.Image:
    """CMYK with no profile. Pillow's own conversion assumes pure inks, and is garish."""
    *inks, black = image.split()
    table = ImageFilter.Color3DLUT(2, [channel / 255 for channel in bytes.fromhex("".join(_INKS))])
    shade = black.point(lambda ink: 255 - ink * 220 / 255).convert("RGB")
    return ImageChops.multiply(Image.merge("RGB", inks).filter(table), shade)


def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None if the profile is damaged, or is for another kind of pixel."""
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        space = source.profile.xcolor_space.strip()
        if space == "GRAY" and mode == "RGB":
            # Grey with transparency is read as RGB.
            mode = "L"
        return _build_transform(source, mode) if space == _SPACES[mode] else None
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None


def _build_transform(source: ImageCms.ImageCmsProfile, mode: str) -> ImageCms.ImageCmsTransform:
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", intent, flags)
