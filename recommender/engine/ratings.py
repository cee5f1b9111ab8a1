"""Ratings as parallel arrays."""

from dataclasses import dataclass, replace

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask

LOWEST, NEUTRAL, HIGHEST = 1.0, 3.0, 5.0
# A painting with fewer raters than this is barely rated.
FEW_RATERS = 3
# One network has at most one part in this many of the say in a painting's mean.
PADDED_COUNT = 16
NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Ratings:
    """`visitor[n]` gave `painting[n]` the rating `value[n]`, from 1 to 5. No pair comes twice.

    Where some come from a network, `networked` marks those and `weight` says how much each counts in every sum.
    """

    visitor: Ints
    painting: Ints
    value: Floats
    visitors: int
    paintings: int
    weight: Floats | None = None
    networked: Mask | None = None

    @classmethod
    def blank(cls, paintings: int) -> "Ratings":
        nobody = np.zeros(0, np.int32)
        return cls(nobody, nobody, np.zeros(0, np.float32), 0, paintings)

    def __len__(self) -> int:
        return len(self.value)

    def select(self, rows: Mask | Ints) -> "Ratings":
        """Some of the ratings. Visitors and paintings keep their positions."""
        weight, networked = self.weight, self.networked
        return replace(
            self,
            visitor=self.visitor[rows],
            painting=self.painting[rows],
            value=self.value[rows],
            weight=None if weight is None else weight[rows],
            networked=None if networked is None else networked[rows],
        )

    def at_most(self, count: int, draw: np.random.Generator) -> "Ratings":
        """Up to `count` of each visitor's ratings at random, grouped by visitor."""
        order = np.lexsort((draw.random(len(self)), self.visitor))
        who = self.visitor[order]
        return self.select(order[np.arange(len(who)) - np.searchsorted(who, who) < count])

    def unweighted(self) -> "Ratings":
        return replace(self, weight=None, networked=None)

    def from_networks(self) -> Mask:
        return np.zeros(len(self), bool) if self.networked is None else self.networked

    def weighted(self, values: Floats) -> Floats:
        return values if self.weight is None else values * self.weight

    def total_weight(self) -> float:
        return len(self) if self.weight is None else float(self.weight.sum(dtype=np.float64))

    def per_painting(self, values: Floats | None = None) -> Floats:
        """How many ratings each painting has, or the sum of their `values`."""
        return self._sums(self.painting, values, self.paintings)

    def per_visitor(self, values: Floats | None = None) -> Floats:
        return self._sums(self.visitor, values, self.visitors)

    def _sums(self, groups: Ints, values: Floats | None, size: int) -> Floats:
        return np.bincount(groups, self.weight if values is None else self.weighted(values), size).astype(np.float64)

    def visitor_weights(self) -> Floats:
        """The mean weight of each visitor's ratings; 0 for one who gave none."""
        return np.asarray(self.per_visitor() / self.unweighted().per_visitor().clip(1))

    def mean(self) -> float:
        return float(self.weighted(self.value).sum(dtype=np.float64)) / self.total_weight() if len(self) else NEUTRAL

    def painting_means(self) -> Floats:
        """Each painting's mean rating; the museum's mean where it has none."""
        cells = self.painting + self.paintings * self.from_networks()
        counts, sums = (self._sums(cells, values, 2 * self.paintings) for values in (None, self.value))
        return padded_means(sums, counts, self.mean())

    def of_visitors(self, chosen: Ints) -> "Ratings":
        """The ratings of the chosen visitors, who are renumbered in that order."""
        places = np.full(self.visitors, -1, np.int32)
        places[chosen] = np.arange(len(chosen))
        kept = self.select(np.flatnonzero((places >= 0)[self.visitor]))
        return replace(kept, visitor=places[kept.visitor], visitors=len(chosen))

    def of_paintings(self, chosen: Ints) -> "Ratings":
        """The ratings of the chosen paintings, which are renumbered in that order."""
        return self._transposed().of_visitors(chosen)._transposed()

    def _transposed(self) -> "Ratings":
        sizes = self.paintings, self.visitors
        return Ratings(self.painting, self.visitor, self.value, *sizes, self.weight, self.networked)

    def rows_by_visitor(self) -> list[Ints]:
        if not self.visitors:
            return []
        ends = np.cumsum(np.bincount(self.visitor, minlength=self.visitors))
        return list(np.split(np.argsort(self.visitor, kind="stable"), ends[:-1]))


def padded_means(sums: Floats, counts: Floats, otherwise: Floats | float) -> Floats:
    """Each painting's mean, or `otherwise`. `sums` and `counts` hold the unbounded ratings, then the networks'.

    Where ratings are fewer than a quorum, the mean without any network makes up the number.
    """
    (free_sums, network_sums), (free, networked) = np.split(sums, 2), np.split(counts, 2)
    means = np.where(free > NEGLIGIBLE, free_sums / free.clip(NEGLIGIBLE), otherwise)
    return np.asarray(means + (network_sums - networked * means) / (free + networked).clip(PADDED_COUNT))
