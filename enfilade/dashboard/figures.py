"""The dashboard's figures, in a form that can be stored as JSON."""

from copy import deepcopy
from datetime import date, datetime, time, timedelta
from heapq import nlargest
from itertools import groupby, pairwise
from operator import itemgetter
from statistics import median_low
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from enfilade.dashboard import disappointment
from museum.duplicates import LIVE_PAINTINGS
from museum.models import Painting
from museum.reports import Reporter, more_than
from recommender.models import RecommenderSettings
from visitors.counts import Spread, many_ratings, spreads_by_painting
from visitors.models import NetworkMember, Rating, Skip, Visitor, only_the_sample

DAYS, MONTHS = 30, 12
RANKING_LENGTH = 5
FEWEST_RATERS = 3
# Every painting starts with this many average ratings, so that three enthusiasts do not outrank three hundred.
PRIOR_RATINGS = 5
# The lowest mean of a loved painting.
LOVED = 3.5


def count_figures() -> dict[str, Any]:
    visitors, spreads = Visitor.objects.counted(), spreads_by_painting()
    return {
        "simulated": only_the_sample(),
        "visitors": visitors.count(),
        "imported_visitors": visitors.imported().count(),
        "ratings": sum(spread.total for spread in spreads.values()),
        "days": _ratings_between(_days()),
        "months": _ratings_between(_months()),
        "training": _training(),
        "disappointment": disappointment.by_corridor(),
        **_rankings(spreads),
    }


def _days() -> list[date]:
    return [timezone.localdate() + timedelta(days=step) for step in range(1 - DAYS, 2)]


def _months() -> list[date]:
    today = timezone.localdate()
    months = (divmod(today.year * 12 + today.month - 1 + step, 12) for step in range(1 - MONTHS, 2))
    return [date(year, month + 1, 1) for year, month in months]


def _ratings_between(edges: list[date]) -> list[tuple[str, int]]:
    """How many were given from each date up to the next. Imported ratings have no time of their own."""
    moments = [timezone.make_aware(datetime.combine(day, time())) for day in edges]
    ratings = Rating.objects.counted().not_by(Visitor.objects.imported()).filter(rated_at__gte=moments[0])
    # Not `TruncDate`, which SQLite would work out in Python for each rating.
    counts = {
        start.date().isoformat(): Count("rated_at", filter=Q(rated_at__gte=start, rated_at__lt=end))
        for start, end in pairwise(moments)
    }
    return list(ratings.aggregate(**counts).items())


def _training() -> list[int]:
    """Of those who began training, how many gave at least 0, 1, 2… ratings, up to all that it asks for."""
    length = min(RecommenderSettings.load().first_ratings, Painting.objects.hung().count())
    rated = Exists(Rating.objects.filter(visitor=OuterRef("pk"), corridor=Rating.TRAINING))
    skipped = Exists(Skip.objects.filter(visitor=OuterRef("pk")))
    began = Visitor.objects.counted().filter(rated | skipped)
    given = began.annotate(given=Count("ratings")).values_list("given", flat=True)
    return [sum(count >= least for count in given) for least in range(length + 1)]


def _rankings(spreads: dict[int, Spread]) -> dict[str, Any]:
    """Paintings are ranked by one rating from each network, and shown with all their ratings."""
    hung = list(Painting.objects.hung().order_by("pk").values_list("pk", flat=True))
    weighed = _one_rating_per_network(spreads)
    rated = {pk: weighed[pk] for pk in hung if weighed[pk].total >= FEWEST_RATERS}
    average = Spread([sum(counts) for counts in zip(*(spread.counts for spread in rated.values()), strict=True)]).mean
    loved, divisive = {}, {}
    for pk, spread in rated.items():
        if spread.mean >= LOVED:
            loved[pk] = (spread.mean * spread.total + average * PRIOR_RATINGS) / (spread.total + PRIOR_RATINGS)
        if _is_liked_and_disliked(spread):
            divisive[pk] = spread.squared_deviations / (spread.total + PRIOR_RATINGS)
    unseen = [pk for pk in hung if not spreads[pk].total]

    def highest(scores: dict[int, float]) -> list[tuple[int, list[int]]]:
        return [(pk, spreads[pk].counts) for pk in nlargest(RANKING_LENGTH, scores, key=lambda pk: scores[pk])]

    return {
        "loved": highest(loved),
        "divisive": highest(divisive),
        "unseen": [(pk, []) for pk in unseen[:RANKING_LENGTH]],
        "unseen_count": len(unseen),
    }


def _one_rating_per_network(spreads: dict[int, Spread]) -> dict[int, Spread]:
    """A copy in which each network's ratings of a painting are replaced by their median."""
    sizes = NetworkMember.objects.weighed_together().values("network").annotate(size=Count("*"))
    shared, network = sizes.filter(size__gt=1).values("network"), "visitor__membership__network"
    ratings = Rating.objects.counted().filter(visitor__membership__network__in=shared)
    rows = ratings.order_by("painting", network).values_list("painting", network, "value")
    spreads = deepcopy(spreads)
    for (painting, _network), group in groupby(rows.iterator(), itemgetter(0, 1)):
        values = [value for _painting, _network, value in group]
        for value in values:
            spreads[painting].remove(value)
        spreads[painting].add(median_low(values))
    return spreads


def _is_liked_and_disliked(spread: Spread) -> bool:
    """Each by at least two of its raters, and a fifth of them."""
    terrible, bad, _neutral, good, excellent = spread.counts
    return min(terrible + bad, good + excellent) >= max(2, spread.total / 5)


def _is_large() -> bool:
    return many_ratings() or more_than(5 * LIVE_PAINTINGS, Painting.objects.all())


FIGURES = Reporter("figures", _("Count the dashboard’s figures"), count_figures, _is_large)
