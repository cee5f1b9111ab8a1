"""Colour spaces that a file names without embedding a profile, as tables that lead to sRGB."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFilter

Values = NDArray[np.float64]
Curve = Callable[[Values], Values]
# The x and y of red, green and blue.
Primaries = tuple[float, ...]

_STEPS = 33
_D65 = np.array([0.3127, 0.3290, 0.3583]) / 0.3290
_SRGB = (0.64, 0.33, 0.30, 0.60, 0.15, 0.06)
_ADOBE = (0.64, 0.33, 0.21, 0.71, 0.15, 0.06)
_P3 = (0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
_BT2020 = (0.708, 0.292, 0.17, 0.797, 0.131, 0.046)
# High dynamic range is compressed from this share of a sheet of paper's light upwards.
_KNEE = 0.5


def _srgb(signal: Values) -> Values:
    return np.where(signal < 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _adobe(signal: Values) -> Values:
    return signal ** (563 / 256)


def _pq(signal: Values) -> Values:
    """ITU-R BT.2100. Paper is white at 203 of its 10,000 cd/m²."""
    root = signal ** (32 / 2523)
    light = ((root - 107 / 128).clip(0) / (2413 / 128 - 2392 / 128 * root)) ** (8192 / 1305)
    return _with_highlights(light * 10_000 / 203)


def _hlg(signal: Values) -> Values:
    """ITU-R BT.2100. Paper is white at a signal of 75%, which is 0.265 of the scene's light."""
    scene = np.where(signal < 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return _with_highlights((scene / 0.265) ** 1.2)


def _with_highlights(light: Values) -> Values:
    return np.where(light < _KNEE, light, _KNEE + (1 - _KNEE) * np.tanh((light - _KNEE) / (1 - _KNEE)))


# By their numbers in ITU-T H.273. The rest are unspecified, or near enough to sRGB to be shown as it.
_PRIMARIES = {9: _BT2020, 11: _P3, 12: _P3}
_CURVES: dict[int, Curve] = {5: lambda signal: signal**2.8, 8: lambda signal: signal, 16: _pq, 18: _hlg}


def adobe_rgb() -> ImageFilter.Color3DLUT:
    return _table(_ADOBE, _adobe)


def from_nclx(primaries: int, transfer: int) -> ImageFilter.Color3DLUT | None:
    """The space that the `nclx` box of a HEIF or AVIF file names, unless that is sRGB."""
    if primaries in _PRIMARIES or transfer in _CURVES:
        return _table(_PRIMARIES.get(primaries, _SRGB), _CURVES.get(transfer, _srgb))
    return None


def _table(primaries: Primaries, to_light: Curve) -> ImageFilter.Color3DLUT:
    light = to_light(np.indices((_STEPS,) * 3).reshape(3, -1).T[:, ::-1] / (_STEPS - 1))
    light = (light @ np.linalg.solve(_to_xyz(_SRGB), _to_xyz(primaries)).T).clip(0, 1)
    encoded = np.where(light < 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return ImageFilter.Color3DLUT(_STEPS, encoded.ravel().tolist())


def _to_xyz(primaries: Primaries) -> Values:
    x, y = np.reshape(primaries, (3, 2)).T
    columns = np.array([x, y, 1 - x - y])
    matrix: Values = columns * np.linalg.solve(columns, _D65)
    return matrix
