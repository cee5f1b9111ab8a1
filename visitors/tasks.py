"""The visitors' background work."""

import time
from datetime import timedelta

from django.utils import timezone

from visitors import suspects  # noqa: F401  (declares its job)
from visitors.models import PastRating, Pick, Throttle, Visitor, Wish
from visitors.networks import forget_addresses

ERASED_AT_ONCE = 500


def tidy_visitors(past_ratings_kept: timedelta) -> int:
    """This app's part of the `tidy` job. Returns how many idle visitors it erased."""
    erased, idle = 0, Visitor.objects.idle()
    while batch := list(idle.values_list("pk", flat=True)[:ERASED_AT_ONCE]):
        erased += idle.filter(pk__in=batch).erase()
    forget_addresses()
    for model in (PastRating, Pick, Wish):
        model.objects.filter(ended_at__lt=timezone.now() - past_ratings_kept).delete()
    Throttle.objects.filter(until__lt=time.time()).delete()
    return erased
