"""Published and draft paintings that have the same picture as another."""

from django.utils.translation import gettext_lazy as _

from museum.images import lookalikes
from museum.models import Painting
from museum.reports import Reporter, more_than

LIVE_PAINTINGS = 2000
MOST_LISTED = 10_000


def find_duplicates() -> list[int]:
    """Withdrawn paintings count on neither side of a pair."""
    current = set(Painting.objects.exclude(status=Painting.Status.WITHDRAWN).values_list("pk", flat=True))
    return sorted(pk for pk, others in lookalikes(current).items() if current.intersection(others))[:MOST_LISTED]


# Stored jobs and reports know it as "twins".
DUPLICATES = Reporter(
    "twins", _("Look for repeated pictures"), find_duplicates, lambda: more_than(LIVE_PAINTINGS, Painting.objects.all())
)


def duplicates() -> list[int]:
    report = DUPLICATES.read()
    return report.content if report else []
