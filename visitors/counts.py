"""How many ratings of each value a painting got, or a visitor gave."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count, QuerySet

from museum.reports import more_than
from visitors.models import Rating, Visitor

# Up to here, a page can count everything while the curator waits.
LIVE_RATINGS = 20_000


@dataclass
class Spread:
    """How many ratings of each value, from terrible to excellent."""

    counts: list[int] = field(default_factory=lambda: [0] * len(Rating.Value))

    def add(self, value: int) -> None:
        self.counts[value - 1] += 1

    def remove(self, value: int) -> None:
        """Never below zero, though the rating may have been given since the counts were read."""
        self.counts[value - 1] = max(self.counts[value - 1] - 1, 0)

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return sum(value * count for value, count in enumerate(self.counts, 1)) / max(self.total, 1)

    @property
    def squared_deviations(self) -> float:
        mean = self.mean
        return sum(count * (value - mean) ** 2 for value, count in enumerate(self.counts, 1))


def many_ratings() -> bool:
    return more_than(LIVE_RATINGS, Rating.objects.all())


def spreads_by_painting(paintings: Sequence[int] | None = None) -> dict[int, Spread]:
    """The counted ratings of these paintings, or of all."""
    # All ratings less the uncounted: an index alone gives the first, and the second are few.
    ratings = Rating.objects.all() if paintings is None else Rating.objects.filter(painting__in=paintings)
    spreads = _spreads(ratings, "painting")
    uncounted = ratings.filter(visitor__in=Visitor.objects.uncounted())
    # Grouping these in SQL makes SQLite read every rating of the paintings, which is ten times slower.
    for painting, value in uncounted.values_list("painting", "value").iterator():
        spreads[painting].remove(value)
    return spreads


def spreads_by_visitor(visitors: Sequence[int]) -> dict[int, Spread]:
    return _spreads(Rating.objects.filter(visitor__in=visitors), "visitor")


def _spreads(ratings: QuerySet[Rating], by: str) -> dict[int, Spread]:
    spreads: dict[int, Spread] = defaultdict(Spread)
    for pk, value, count in ratings.values_list(by, "value").annotate(count=Count("*")):
        spreads[pk].counts[value - 1] = count
    return spreads
