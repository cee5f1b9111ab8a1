"""Ratings as parallel arrays."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, Mask

LOWEST, NEUTRAL, HIGHEST = 1.0, 3.0, 5.0
# A painting with fewer raters than this is barely rated.
FEW_RATERS = 3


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
        return Ratings(self.visitor[rows], self.painting[rows], self.value[rows], self.visitors, self.paintings)

    def at_most(self, count: int, draw: np.random.Generator) -> "Ratings":
        """Up to `count` of each visitor's ratings at random, grouped by visitor."""
        order = np.lexsort((draw.random(len(self)), self.visitor))
        who = self.visitor[order]
        return self.select(order[np.arange(len(who)) - np.searchsorted(who, who) < count])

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

    def of_visitors(self, chosen: Ints) -> "Ratings":
        """The ratings of the chosen visitors, who are renumbered in that order."""
        places = np.full(self.visitors, -1, np.int32)
        places[chosen] = np.arange(len(chosen))
        kept = self.select(np.flatnonzero((places >= 0)[self.visitor]))
        return Ratings(places[kept.visitor], kept.painting, kept.value, len(chosen), self.paintings)

    def of_paintings(self, chosen: Ints) -> "Ratings":
        """The ratings of the chosen paintings, which are renumbered in that order."""
        turned = Ratings(self.painting, self.visitor, self.value, self.paintings, self.visitors)
        kept = turned.of_visitors(chosen)
        return Ratings(kept.painting, kept.visitor, kept.value, self.visitors, len(chosen))

    def rows_by_visitor(self) -> list[Ints]:
        if not self.visitors:
            return []
        ends = np.cumsum(np.bincount(self.visitor, minlength=self.visitors))
        return list(np.split(np.argsort(self.visitor, kind="stable"), ends[:-1]))
