"""Arithmetic on colours, which are written `#rrggbb`. Contrast is that of WCAG 2."""

import colorsys
import re
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

BLACK, WHITE = "#000000", "#ffffff"
# The least contrast that level AA allows.
TEXT, CONTROL = 4.5, 3.0
STEPS = 100


def parse(text: str) -> str:
    """From a code as a house style gives it: `E30613`, `#fc0`."""
    if not (found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text.strip().lower())):
        raise ValidationError(_("Type a colour as a code such as #1d2b29."))
    return "#" + (found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1]))


def validate(text: str) -> None:
    parse(text)


def luminance(colour: str) -> float:
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in _split(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(colour: str) -> bool:
    """Whether white is easier to read on it than black. The better of the two has a contrast of at least 4.58."""
    return contrast(colour, WHITE) > contrast(colour, BLACK)


def opposite(colour: str) -> str:
    return WHITE if is_dark(colour) else BLACK


def mix(colour: str, other: str, share: float) -> str:
    """With that share of the other."""
    return _join(own + (added - own) * share for own, added in zip(_split(colour), _split(other), strict=True))


def shade(colour: str, lightness: float, most_saturation: float = 1) -> str:
    """The same hue at another lightness, from 0 to 1."""
    hue, _lightness, saturation = colorsys.rgb_to_hls(*_split(colour))
    return _join(colorsys.hls_to_rgb(hue, lightness, min(saturation, most_saturation)))


def readable(colour: str, against: Sequence[str], least: float = TEXT) -> str:
    """The colour or else the nearest shade of it that has the contrast with all those, which are all dark or light."""
    start, end = colorsys.rgb_to_hls(*_split(colour))[1], float(is_dark(against[0]))
    hardest = (max if end else min)(against, key=luminance)
    for step in range(STEPS):
        tried = shade(colour, start + (end - start) * step / STEPS) if step else colour
        if contrast(tried, hardest) >= least and (luminance(tried) > luminance(hardest)) == end:
            return tried
    return opposite(hardest)


def _split(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _join(channels: Iterable[float]) -> str:
    return "#" + bytes(round(each * 255) for each in channels).hex()
