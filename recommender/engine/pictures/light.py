"""What anyone would say of a picture's light and colour, from its histogram. An empty histogram passes no test."""

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.engine.pictures.features import BIN_CENTRES

_LIGHTNESS, _GREEN_RED, _BLUE_YELLOW = BIN_CENTRES.T
_CHROMA = np.hypot(_GREEN_RED, _BLUE_YELLOW)
_HUE = np.degrees(np.arctan2(_BLUE_YELLOW, _GREEN_RED))
# Earth colours and old varnish measure as strong, and do not look it.
_EARTHY = (_HUE > 45) & (_HUE < 100) & (_CHROMA < 60) | (_LIGHTNESS < 15)


def is_dark(histograms: Floats) -> Mask:
    return np.asarray(histograms @ (_LIGHTNESS < 15) > 0.55)


def is_pale(histograms: Floats) -> Mask:
    return np.asarray((histograms @ (_LIGHTNESS > 65) > 0.6) & ~is_vivid(histograms))


def is_vivid(histograms: Floats) -> Mask:
    return np.asarray(histograms @ ((_CHROMA > 28) & ~_EARTHY) > 0.2)


def is_blue(histograms: Floats) -> Mask:
    return np.asarray(histograms @ ((_BLUE_YELLOW < -10) & (_GREEN_RED < 20) & (_LIGHTNESS > 15)) > 0.3)
