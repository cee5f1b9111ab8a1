"""Signs that somebody is trying to sway the ratings. A curator weighs them: nobody is excluded automatically."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from museum.reports import Reporter
from visitors.counts import many_ratings
from visitors.models import AnswerOrder, Network, Rating, Visitor

# A visitor's pace and severity are judged from this many ratings on.
FEWEST_JUDGED = 30
NEARLY_ALL = 0.95
QUICKEST_LOOK = timedelta(seconds=1)
# A crowd is so many visitors, within so long, whose only rating is the same extreme one of the same painting.
CROWD, CROWD_SPAN = 10, timedelta(hours=1)
MOST_LISTED = 10_000
# A network with so many visitors is large, and the dashboard mentions it for so long after the last of them came.
LARGE_NETWORK, MENTIONED_FOR = 10, timedelta(days=7)

SIGNS = {
    "hasty": _("Rates faster than anyone can look"),
    "damning": _("Rates nearly everything terrible"),
    "crowd": _("One of a crowd that rated only the same painting"),
}


def find_signs() -> dict[str, list[str]]:
    """The keys of `SIGNS` by visitor id. Rating only one's favourites, and so only “excellent”, is no sign."""
    signs = defaultdict(list)
    for visitor, sign in _signs():
        signs[str(visitor)].append(sign)
    return dict(list(signs.items())[-MOST_LISTED:])


def _signs() -> Iterator[tuple[int, str]]:
    summaries = (
        Rating.objects.filter(visitor__in=Visitor.objects.in_person())
        .values_list("visitor")
        .annotate(
            count=Count("*"),
            terrible=Count("value", filter=Q(value=Rating.Value.TERRIBLE)),
            first=Min("rated_at"),
            last=Max("rated_at"),
            # These two are read only where there is a single rating.
            only_painting=Min("painting"),
            only_value=Min("value"),
        )
        .filter(Q(count=1, only_value__in=Rating.EXTREMES) | Q(count__gte=FEWEST_JUDGED))
    )
    single_raters = defaultdict(list)
    for visitor, count, terrible, first, last, painting, value in summaries:
        if count == 1:
            single_raters[painting, value].append((first, visitor))
            continue
        if last - first < count * QUICKEST_LOOK and _time_answering(visitor) < count * QUICKEST_LOOK:
            yield visitor, "hasty"
        if terrible >= NEARLY_ALL * count:
            yield visitor, "damning"
    for raters in single_raters.values():
        for visitor in _in_a_crowd(sorted(raters)):
            yield visitor, "crowd"


def _time_answering(visitor: int) -> timedelta:
    """From their first answer to their last, as given: a browser that was offline sends many at once."""
    orders = AnswerOrder.objects.filter(visitor=visitor)
    return timedelta(milliseconds=orders.aggregate(span=Max("last_order") - Min("last_order"))["span"] or 0)


def _in_a_crowd(raters: list[tuple[datetime, int]]) -> set[int]:
    """Takes (time, visitor) pairs, the earliest first."""
    runs = (raters[start : start + CROWD] for start in range(len(raters) - CROWD + 1))
    return {visitor for run in runs if run[-1][0] - run[0][0] <= CROWD_SPAN for _time, visitor in run}


SIGNS_FOUND = Reporter("stuffing", _("Look for ballot stuffing"), find_signs, many_ratings)


def suspects() -> dict[int, list[str]]:
    """The keys of `SIGNS` by visitor. In a large museum, they are those that the job last found."""
    report = SIGNS_FOUND.read()
    return {int(visitor): signs for visitor, signs in report.content.items()} if report else {}


def unusual_visitors() -> QuerySet[Visitor]:
    """Those with a sign who still count."""
    return Visitor.objects.counted().filter(pk__in=suspects())


def large_networks() -> QuerySet[Any]:
    """Those that many visitors came from and that still count, with `recent` and `size`, and in that order."""
    recent = Q(last_arrival__gte=timezone.localdate() - MENTIONED_FOR)
    counted = Network.objects.filter(excluded=False).annotate(size=Count("members"), recent=recent)
    return counted.filter(size__gte=LARGE_NETWORK).order_by("-recent", "-size", "-pk")
