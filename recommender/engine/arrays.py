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
    """A dataclass of arrays and numbers, saved under keys such as `prior.loadings`.

    Renaming a class or a field means raising `recommender.model.store.FORMAT`.
    """

    def arrays(self) -> Arrays:
        return {key: np.asarray(getattr(self, name)) for name, key in self._keys().items()}

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        stored = (arrays[key] for key in cls._keys().values())
        return cls(*(array if array.ndim else array.item() for array in stored))

    @classmethod
    def _keys(cls) -> dict[str, str]:
        names = (field.name for field in fields(cls))  # type: ignore[arg-type]
        return {name: f"{cls.__name__.lower()}.{name}" for name in names}


def blocks(count: int, size: int = 2000) -> list[slice]:
    """For working through rows a few at a time, where a copy of them all would take hundreds of megabytes."""
    return [slice(start, start + size) for start in range(0, count, size)]


def filled(rows: Floats) -> Mask:
    """Which rows are not all zero."""
    return np.asarray(rows.any(axis=1))


def highest(values: Floats | Ints, count: int) -> Ints:
    """Positions of the `count` highest values, highest first."""
    if count >= len(values):
        return np.argsort(-values, kind="stable")
    best = np.argpartition(-values, count)[:count]
    return best[np.argsort(-values[best], kind="stable")]


def to_bytes(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers, and for each row the step by which they are to be multiplied."""
    steps = abs(rows).max(axis=-1).clip(1e-12) / 127
    return np.rint(rows / steps[..., None]).astype(np.int8), steps
