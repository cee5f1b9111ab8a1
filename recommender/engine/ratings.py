"""Ratings as parallel arrays."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, Mask

LOWEST, NEUTRAL, HIGHEST = 1.0, 3.0, 5.0


@dataclass(frozen=True)
class Ratings:
    """`visitor[n]` gave `painting[n]` the rating `value[n]`, from 1 to 5. No pair comes twice."""

    visitor: Ints
    painting: Ints
    value: Floats
    visitors: int
    paintings: int

    @classmethod
    def blank(cls, paintings: int) -> "Ratings":
        nobody = np.zeros(0, np.int32)
        return cls(nobody, nobody, np.zeros(0, np.float32), 0, paintings)

    def __len__(self) -> int:
        return len(self.value)

    def select(self, rows: Mask | Ints) -> "Ratings":
        """Some of the ratings. Visitors and paintings keep their positions."""
        return Ratings(
            self.visitor[rows], self.painting[rows], self.value[rows], self.visitors, self.paintings
        )

    def per_painting(self, weights: Floats | None = None) -> Floats:
        """How many ratings each painting has, or the sum of their `weights`."""
        return np.bincount(self.painting, weights, self.paintings).astype(np.float64)

    def per_visitor(self, weights: Floats | None = None) -> Floats:
        return np.bincount(self.visitor, weights, self.visitors).astype(np.float64)

    def mean(self) -> float:
        return float(self.value.mean(dtype=np.float64)) if len(self) else NEUTRAL

    def painting_means(self) -> Floats:
        """Each painting's mean rating; the museum's mean where it has none."""
        counts = self.per_painting()
        return np.where(counts > 0, self.per_painting(self.value) / counts.clip(1), self.mean())

    def rows_by_visitor(self) -> list[Ints]:
        if not self.visitors:
            return []
        ends = np.cumsum(np.bincount(self.visitor, minlength=self.visitors))
        return list(np.split(np.argsort(self.visitor, kind="stable"), ends[:-1]))
