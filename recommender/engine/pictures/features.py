"""Colour and texture of an upright sRGB picture."""

import itertools

import numpy as np
from PIL import Image

from recommender.engine.arrays import Floats

# Most paintings are greyish or brownish, so the chroma steps are finest near grey.
_STEPS = (
    np.array([8.0, 29.0, 50.0, 71.0, 92.0]),
    np.array([-36.0, -14.0, 0.0, 10.0, 26.0, 54.0]),
    np.array([-44.0, -16.0, 0.0, 12.0, 26.0, 44.0, 72.0]),
)
BIN_CENTRES = np.array(list(itertools.product(*_STEPS)), np.float32)
COLOUR_BINS = len(BIN_CENTRES)

_TEXTURE_SIDES = (192, 96, 48, 24)
TEXTURE_SIZE = 7 * len(_TEXTURE_SIDES) + 10

# From sRGB codes to linear light, from that to XYZ, and from XYZ's cube roots to Lab.
_CODES = np.arange(256) / 255
_LINEAR = np.where(_CODES > 0.04045, ((_CODES + 0.055) / 1.055) ** 2.4, _CODES / 12.92)
_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]], np.float32)


def lab_pixels(image: Image.Image, side: int) -> Floats:
    """The picture squeezed into a square, as CIELAB planes under D65: shape (3, side, side)."""
    small = image.convert("RGB").resize((side, side), Image.Resampling.BOX)
    linear = _LINEAR.astype(np.float32)[np.asarray(small).reshape(-1, 3).T]
    xyz = (_XYZ / _XYZ.sum(axis=1, keepdims=True)).astype(np.float32) @ linear
    lab: Floats = _LAB @ np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    lab[0] -= 16
    return lab.reshape(3, side, side)


def colour_histogram(image: Image.Image) -> Floats:
    """The share of the picture in each Lab bin.

    A pixel is divided among the eight bins round it, so that a slight tint moves the histogram
    slightly and `histogram @ BIN_CENTRES` is close to the picture's mean colour.
    """
    planes = lab_pixels(image, 64).reshape(3, -1)
    light, green_red, blue_yellow = (
        (1 - abs(np.interp(plane, steps, range(len(steps))) - np.c_[: len(steps)])).clip(0)
        for plane, steps in zip(planes, _STEPS, strict=True)
    )
    histogram = (light[:, None] * green_red).reshape(-1, planes.shape[1]) @ blue_yellow.T
    return np.asarray(histogram.ravel() / histogram.sum(), np.float32)


def texture_statistics(image: Image.Image) -> Floats:
    """Edges at four scales, then contrast, colourfulness and symmetry. Never all zero."""
    lab = lab_pixels(image, _TEXTURE_SIDES[0])
    statistics: list[float] = []
    for side in _TEXTURE_SIDES:
        if side < lab.shape[1]:
            lab = (lab[:, ::2, ::2] + lab[:, 1::2, ::2] + lab[:, ::2, 1::2] + lab[:, 1::2, 1::2]) / 4
        statistics += _edges(lab)
    return np.array(statistics + _composition(lab), np.float32)


def _edges(lab: Floats) -> list[float]:
    across = lab[:, 1:-1, 2:] - lab[:, 1:-1, :-2]
    down = lab[:, 2:, 1:-1] - lab[:, :-2, 1:-1]
    energy = across**2 + down**2
    strength = np.sqrt(energy[0])
    # Cosine of twice the edge's angle: 1 for an upright edge, -1 for a level one.
    upright = (across[0] ** 2 - down[0] ** 2) / (energy[0] + 1e-3)
    total = strength.sum() + 1
    return [
        np.log(strength.mean() + 0.1),
        strength.std() / (strength.mean() + 0.1),
        (strength < 1.5).mean(),
        (strength > 12).mean(),
        np.log(np.sqrt(energy[1] + energy[2]).mean() + 0.1),
        (strength * upright).sum() / total,
        (strength * upright**2).sum() / total,
    ]


def _composition(lab: Floats) -> list[float]:
    light, chroma = lab[0], np.hypot(lab[1], lab[2])
    contrast = light.std() + 1
    edge = len(light) // 4
    return [
        light.mean(),
        contrast,
        (((light - light.mean()) / contrast) ** 3).mean(),
        chroma.mean(),
        chroma.std(),
        np.hypot(lab[1].std(), lab[2].std()),
        abs(light - light[:, ::-1]).mean() / contrast,
        abs(light - light[::-1]).mean() / contrast,
        (light[:edge].mean() - light[-edge:].mean()) / contrast,
        (light[edge:-edge, edge:-edge].mean() - light.mean()) / contrast,
    ]
