"""The dashboard's figures, as JSON can hold them."""

from collections import Counter
from copy import deepcopy
from datetime import date, datetime, time, timedelta
from heapq import nlargest
from itertools import groupby, pairwise
from operator import itemgetter
from statistics import median_low
from typing import Any

from django.conf import settings
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from enfilade.dashboard import disappointment
from museum.duplicates import LIVE_PAINTINGS
from museum.models import Painting
from museum.reports import more_than, reporter
from recommender.models import RecommenderSettings
from visitors.counts import Spread, among, many_ratings, only_the_sample, painting_spreads, uncounted_visitors
from visitors.models import Origin, Rating, Skip, Visitor

DAYS, MONTHS = 30, 12
SHOWN = 5
FEWEST_RATERS = 3
# Every painting starts with this many ordinary ratings, so that three enthusiasts do not outrank three hundred.
DOUBT = 5
LOVED = 3.5
IMPORTED = ~Q(ref="") & Q(simulated=False)


def work_out() -> dict[str, Any]:
    uncounted = uncounted_visitors()
    spreads = painting_spreads(uncounted)
    # Imported ratings were not given here: they have no time of their own, and no training.
    absent = uncounted | Visitor.objects.filter(IMPORTED)
    visitors = Visitor.objects.exclude(among(uncounted, "pk"))
    return {
        "simulated": only_the_sample(),
        "visitors": visitors.count(),
        "imported_visitors": visitors.filter(IMPORTED).count(),
        "ratings": sum(spread.total for spread in spreads.values()),
        "days": _ratings_between(_days(), absent),
        "months": _ratings_between(_months(), absent),
        "training": _training(absent),
        "disappointment": disappointment.by_corridor(uncounted),
        **_paintings(spreads, _one_rating_per_network(spreads, uncounted)),
    }


def _days() -> list[date]:
    return [timezone.localdate() + timedelta(days=step) for step in range(1 - DAYS, 2)]


def _months() -> list[date]:
    today = timezone.localdate()
    months = (divmod(today.year * 12 + today.month - 1 + step, 12) for step in range(1 - MONTHS, 2))
    return [date(year, month + 1, 1) for year, month in months]


def _ratings_between(edges: list[date], absent: QuerySet[Visitor]) -> list[tuple[str, int]]:
    """Ranges rather than truncated dates, which SQLite would work out in Python for each rating."""
    moments = [timezone.make_aware(datetime.combine(day, time())) for day in edges]
    ratings = Rating.objects.filter(rated_at__gte=moments[0]).exclude(among(absent))
    counts = ratings.aggregate(
        **{
            f"span{number}": Count("rated_at", filter=Q(rated_at__gte=start, rated_at__lt=end))
            for number, (start, end) in enumerate(pairwise(moments))
        }
    )
    return [(day.isoformat(), counts[f"span{number}"]) for number, day in enumerate(edges[:-1])]


def _training(absent: QuerySet[Visitor]) -> list[int]:
    """Of those who began training, how many gave at least 0, 1, 2… ratings, up to a whole batch."""
    length = min(RecommenderSettings.load().training_length, Painting.objects.hung().count())
    skipped = set(Skip.objects.exclude(among(absent)).values_list("visitor", flat=True))
    tallies = Rating.objects.exclude(among(absent)).values_list("visitor")
    in_training = Count("pk", filter=Q(corridor=Rating.TRAINING))
    trainees = dict.fromkeys(skipped, 0) | {
        visitor: count
        for visitor, count, trained in tallies.annotate(count=Count("pk"), trained=in_training)
        if trained or visitor in skipped
    }
    given = Counter(min(count, length) for count in trainees.values())
    return [sum(many for count, many in given.items() if count >= least) for least in range(length + 1)]


def _one_rating_per_network(spreads: dict[int, Spread], uncounted: QuerySet[Visitor]) -> dict[int, Spread]:
    """A network's ratings of a painting give way to their median, so that no one network decides a ranking."""
    if not settings.RATE_LIMITS:
        return spreads
    shared = Origin.objects.values("network").annotate(size=Count("*")).filter(size__gt=1).values("network")
    ratings = Rating.objects.filter(visitor__origin__network__in=shared).exclude(among(uncounted))
    rows = ratings.values_list("painting", "visitor__origin__network", "value").order_by(
        "painting", "visitor__origin__network"
    )
    bounded = deepcopy(spreads)
    for (painting, _network), own in groupby(rows.iterator(), itemgetter(0, 1)):
        counts, values = bounded[painting].counts, [row[2] for row in own]
        for value in values:
            counts[value - 1] = max(counts[value - 1] - 1, 0)
        counts[median_low(values) - 1] += 1
    return bounded


def _paintings(spreads: dict[int, Spread], bounded: dict[int, Spread]) -> dict[str, Any]:
    """Ranked by the bounded ratings, and shown with them all."""
    hung = list(Painting.objects.hung().order_by("pk").values_list("pk", flat=True))
    rated = {pk: bounded[pk] for pk in hung if bounded[pk].total >= FEWEST_RATERS}
    usual = Spread([sum(counts) for counts in zip(*(spread.counts for spread in rated.values()), strict=True)]).mean
    loved = {
        pk: (spread.mean * spread.total + usual * DOUBT) / (spread.total + DOUBT)
        for pk, spread in rated.items()
        if spread.mean >= LOVED
    }
    divisive = {
        pk: spread.squared_deviations / (spread.total + DOUBT) for pk, spread in rated.items() if _has_two_camps(spread)
    }
    unseen = [pk for pk in hung if not spreads[pk].total]
    return {
        "loved": [(pk, spreads[pk].counts) for pk in nlargest(SHOWN, loved, key=loved.__getitem__)],
        "divisive": [(pk, spreads[pk].counts) for pk in nlargest(SHOWN, divisive, key=divisive.__getitem__)],
        "unseen": [(pk, []) for pk in unseen[:SHOWN]],
        "unseen_count": len(unseen),
    }


def _has_two_camps(spread: Spread) -> bool:
    smaller = min(sum(spread.counts[:2]), sum(spread.counts[3:]))
    return smaller >= max(2, spread.total / 5)


def _is_large() -> bool:
    return many_ratings() or more_than(5 * LIVE_PAINTINGS, Painting.objects.all())


FIGURES = reporter("figures", _("Count the dashboard’s figures"), work_out, _is_large)
