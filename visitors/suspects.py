"""Signs that a visitor is stuffing the ballot. They are for a curator to weigh: nobody is excluded automatically."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from museum.reports import reporter
from visitors.counts import is_excluded, many_ratings
from visitors.models import AnswerOrder, Network, Rating, Visitor

MANY = 30
NEARLY_ALL = 0.95
QUICKEST_LOOK = timedelta(seconds=1)
# So many visitors, within so long, whose only rating is the same extreme one of the same painting.
CROWD, CROWD_SPAN = 10, timedelta(hours=1)
MOST_LISTED = 10_000
# So many visitors from one network are a burst, and the dashboard mentions it for so long after the last.
BURST, BURST_IS_NEWS = 10, timedelta(days=7)

SIGNS = {
    "hasty": _("Rates faster than anyone can look"),
    "damning": _("Rates nearly everything terrible"),
    "crowd": _("One of a crowd that rated only the same painting"),
}


def find_signs() -> dict[str, list[str]]:
    """The signs by visitor id. Rating only one's favourites, and so only “excellent”, is no sign."""
    signs = defaultdict(list)
    for visitor, sign in _signs(Rating.objects.all()):
        signs[str(visitor)].append(sign)
    return dict(list(signs.items())[-MOST_LISTED:])


def _signs(ratings: QuerySet[Rating]) -> Iterator[tuple[int, str]]:
    habits = (
        ratings.filter(visitor__ref="", visitor__simulated=False)
        .values_list("visitor")
        .annotate(
            count=Count("*"),
            terrible=Count("value", filter=Q(value=Rating.Value.TERRIBLE)),
            first=Min("rated_at"),
            last=Max("rated_at"),
            any_painting=Min("painting"),
            highest=Max("value"),
        )
    )
    loners = defaultdict(list)
    for visitor, count, terrible, first, last, painting, value in habits.filter(Q(count=1) | Q(count__gte=MANY)):
        if count == 1:
            if value in (Rating.Value.TERRIBLE, Rating.Value.EXCELLENT):
                loners[painting, value].append((first, visitor))
            continue
        if last - first < count * QUICKEST_LOOK and _time_answering(visitor) < count * QUICKEST_LOOK:
            yield visitor, "hasty"
        if terrible >= NEARLY_ALL * count:
            yield visitor, "damning"
    for arrivals in loners.values():
        yield from ((visitor, "crowd") for visitor in _crowded(sorted(arrivals)))


def _time_answering(visitor: int) -> timedelta:
    """From their first answer to their last, as given: a browser that was offline sends many at once."""
    orders = AnswerOrder.objects.filter(visitor=visitor)
    return timedelta(milliseconds=orders.aggregate(span=Max("last_order") - Min("last_order"))["span"] or 0)


def _crowded(arrivals: list[tuple[datetime, int]]) -> set[int]:
    runs = (arrivals[start : start + CROWD] for start in range(len(arrivals) - CROWD + 1))
    return {visitor for run in runs if run[-1][0] - run[0][0] <= CROWD_SPAN for _time, visitor in run}


STUFFING = reporter("stuffing", _("Look for ballot stuffing"), find_signs, many_ratings)


def suspects() -> dict[int, list[str]]:
    report = STUFFING.read()
    return {int(visitor): signs for visitor, signs in report.content.items()} if report else {}


def unusual_visitors() -> QuerySet[Visitor]:
    """Those with a sign who still count."""
    return Visitor.objects.filter(pk__in=suspects()).exclude(is_excluded())


def crowded_networks() -> QuerySet[Any]:
    """The networks that a burst of visitors came from and that still count, the recent and large first."""
    recent = Q(last_arrival__gte=timezone.localdate() - BURST_IS_NEWS)
    counted = Network.objects.filter(excluded=False).annotate(size=Count("origins"), recent=recent)
    return counted.filter(size__gte=BURST).order_by("-recent", "-size", "-pk")


def visitors_in_recent_bursts() -> list[int]:
    """How many came from each."""
    return [network.size for network in crowded_networks() if network.recent]
