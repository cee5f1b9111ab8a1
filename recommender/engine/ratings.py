"""Ratings as parallel arrays."""

from dataclasses import dataclass, replace

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask

LOWEST, NEUTRAL, HIGHEST = 1.0, 3.0, 5.0
# A painting with fewer raters than this is barely rated.
FEW_RATERS = 3
# A mean that a network has a part in is padded to this many ratings. See `padded_means`.
PADDED_COUNT = 16
NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Ratings:
    """`visitor[n]` gave `painting[n]` the rating `value[n]`. No pair comes twice.

    `visitors` and `paintings` say how many there are. After `weigh_networks`, `networked` marks the ratings
    that came from a network, and `weight` says how much each rating counts in every sum.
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
        weight = None if self.weight is None else self.weight[rows]
        networked = None if self.networked is None else self.networked[rows]
        columns = self.visitor[rows], self.painting[rows], self.value[rows]
        return Ratings(*columns, self.visitors, self.paintings, weight, networked)

    def at_most(self, count: int, rng: np.random.Generator) -> "Ratings":
        """Up to `count` of each visitor's ratings at random, grouped by visitor."""
        order = np.lexsort((rng.random(len(self)), self.visitor))
        visitor = self.visitor[order]
        return self.select(order[np.arange(len(order)) - np.searchsorted(visitor, visitor) < count])

    def without_visitors(self, chosen: Ints) -> "Ratings":
        """Everyone else's ratings. Visitors keep their positions."""
        return self.select(~np.isin(self.visitor, chosen))

    def of_visitors(self, chosen: Ints) -> "Ratings":
        """The ratings of the chosen visitors, who are renumbered in that order."""
        positions = np.full(self.visitors, -1, np.int32)
        positions[chosen] = np.arange(len(chosen))
        kept = self.select(np.flatnonzero((positions >= 0)[self.visitor]))
        return replace(kept, visitor=positions[kept.visitor], visitors=len(chosen))

    def of_paintings(self, chosen: Ints) -> "Ratings":
        """The ratings of the chosen paintings, which are renumbered in that order."""
        return self._transposed().of_visitors(chosen)._transposed()

    def _transposed(self) -> "Ratings":
        return Ratings(
            self.painting, self.visitor, self.value, self.paintings, self.visitors, self.weight, self.networked
        )

    def rows_by_visitor(self) -> list[Ints]:
        ends = np.cumsum(np.bincount(self.visitor, minlength=self.visitors))
        return list(np.split(np.argsort(self.visitor, kind="stable"), ends)[:-1])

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
        sums, counts = (self._sums(cells, values, 2 * self.paintings).reshape(2, -1) for values in (self.value, None))
        return padded_means(sums, counts, self.mean())


def padded_means(sums: Floats, counts: Floats, default: Floats | float) -> Floats:
    """Each painting's mean. Row 0 of `sums` and `counts` is of ratings from no network, and row 1 of the others.

    No weight holds back a painting's only rater. So too few ratings are padded to PADDED_COUNT with the mean
    of row 0, or with `default` where that row is empty.
    """
    padding = np.where(counts[0] > NEGLIGIBLE, sums[0] / counts[0].clip(NEGLIGIBLE), default)
    return np.asarray(padding + (sums[1] - counts[1] * padding) / counts.sum(axis=0).clip(PADDED_COUNT))


def effective_count(weights: Floats) -> float:
    """Kish's effective sample size: how many equal weights would give as sure a mean as these."""
    return float(weights.sum() ** 2 / max((weights**2).sum(), 1))
