"""Other people's rating scales, and the museum's own of 1 to 5."""

import argparse
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from museum.importing.tables.cells import parse_number
from visitors.models import Rating

LOWEST, NEUTRAL, HIGHEST = Rating.Value.TERRIBLE.value, Rating.Value.NEUTRAL.value, Rating.Value.EXCELLENT.value
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def to_five(self, ratings: ArrayLike) -> NDArray[np.float64]:
        return LOWEST + (np.asarray(ratings, np.float64) - self.low) * (HIGHEST - LOWEST) / (self.high - self.low)

    def from_five(self, ratings: ArrayLike) -> NDArray[np.float64]:
        return self.low + (np.asarray(ratings, np.float64) - LOWEST) * (self.high - self.low) / (HIGHEST - LOWEST)

    def levels(self, ratings: ArrayLike) -> NDArray[np.int8]:
        """The nearest of the five levels on the same side of neutral: only the very middle becomes neutral."""
        lean = self.to_five(ratings) - NEUTRAL
        steps = np.digitize(np.abs(lean), [_ROUNDING, 1.5 - _ROUNDING])
        levels: NDArray[np.int8] = (NEUTRAL + np.sign(lean) * steps).astype(np.int8)
        return levels


FIVE = Scale(LOWEST, HIGHEST)


class _ScaleAction(argparse.Action):
    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option_string: Any = None) -> None:
        low, high = map(parse_number, values)
        if low is None or high is None or not 0 < high - low < math.inf:
            parser.error("--scale takes two numbers, the lowest rating and then the highest: --scale 1 10")
        else:
            setattr(namespace, self.dest, Scale(low, high))


def add_scale_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scale",
        nargs=2,
        metavar=("LOW", "HIGH"),
        action=_ScaleAction,
        help="The worst and the best rating possible in the file. By default, 1 and 5.",
    )
