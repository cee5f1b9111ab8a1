"""Array types, and the flat dictionaries of plain arrays that a model is stored as."""

from dataclasses import fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]


class Stored:
    """A dataclass of arrays and numbers, saved under keys such as `prior.loadings`."""

    def arrays(self) -> Arrays:
        prefix = type(self).__name__.lower()
        names = [field.name for field in fields(self)]  # type: ignore[arg-type]
        return {f"{prefix}.{name}": np.asarray(getattr(self, name)) for name in names}

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        prefix = cls.__name__.lower()
        stored = [arrays[f"{prefix}.{field.name}"] for field in fields(cls)]  # type: ignore[arg-type]
        return cls(*(array if array.ndim else array.item() for array in stored))


def filled(rows: Floats) -> Mask:
    """Which rows are not all zero."""
    return np.asarray(rows.any(axis=1))


def highest(values: Floats | Ints, count: int) -> Ints:
    """Positions of the `count` highest values, highest first."""
    if count >= len(values):
        return np.argsort(-values, kind="stable")
    best = np.argpartition(-values, count)[:count]
    return best[np.argsort(-values[best], kind="stable")]
