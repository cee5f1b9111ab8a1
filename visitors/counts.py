"""Counting ratings for the curator. Excluded visitors never count, nor simulated ones once the museum is real."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from museum.models import Painting
from museum.reports import more_than
from visitors.models import Origin, Rating, Visitor

# Up to here, a page can count everything while the curator waits.
LIVE_RATINGS = 20_000


@dataclass
class Spread:
    """How many ratings of each value, from terrible to excellent."""

    counts: list[int] = field(default_factory=lambda: [0] * len(Rating.Value))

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


def only_the_sample() -> bool:
    """The sample is all that hangs, so its simulated visitors may stand in for real ones."""
    hung = Painting.objects.hung()
    return not hung.real().exists() and hung.exists()


def is_excluded() -> Q:
    """A filter for the visitors whom a curator has excluded, singly or with their network."""
    return Q(excluded=True) | Q(pk__in=Origin.objects.filter(network__excluded=True).values("visitor"))


def uncounted_visitors() -> QuerySet[Visitor]:
    return Visitor.objects.filter(is_excluded() if only_the_sample() else is_excluded() | Q(simulated=True))


def among(visitors: QuerySet[Visitor], field: str = "visitor") -> Exists:
    """For `exclude`. PostgreSQL checks a long NOT IN list afresh for every row; this it joins."""
    return Exists(visitors.filter(pk=OuterRef(field)))


def painting_spreads(uncounted: QuerySet[Visitor], paintings: Sequence[int] | None = None) -> dict[int, Spread]:
    """All ratings less the uncounted: an index alone gives the first, and the second are few."""
    ratings = Rating.objects.all() if paintings is None else Rating.objects.filter(painting__in=paintings)
    spreads = _spreads(ratings, "painting")
    # Not grouped in SQL, which makes SQLite read every rating of these paintings: ten times slower.
    for painting, value in ratings.filter(visitor__in=uncounted).values_list("painting", "value").iterator():
        spreads[painting].counts[value - 1] = max(spreads[painting].counts[value - 1] - 1, 0)
    return spreads


def visitor_spreads(visitors: Sequence[int]) -> dict[int, Spread]:
    return _spreads(Rating.objects.filter(visitor__in=visitors), "visitor")


def _spreads(ratings: QuerySet[Rating], by: str) -> dict[int, Spread]:
    spreads: dict[int, Spread] = defaultdict(Spread)
    for pk, value, count in ratings.values_list(by, "value").annotate(count=Count("*")):
        spreads[pk].counts[value - 1] = count
    return spreads
