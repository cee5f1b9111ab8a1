"""Adding one visitor's answers to another's."""

from django.db import transaction
from django.db.models import QuerySet

from visitors.models import Rating, Skip, Visitor
from visitors.networks import count_answers
from visitors.ratings import copy_ratings, order_at, skipped_by


def ratings_to_add(visitor: Visitor, other: Visitor) -> QuerySet[Rating]:
    """Those of `other`'s that are later than the visitor's own rating of the painting, or its withdrawal."""
    mine, theirs = _orders(visitor), _orders(other)
    return other.ratings.exclude(painting__in=[pk for pk in mine.keys() & theirs.keys() if mine[pk] >= theirs[pk]])


def _orders(visitor: Visitor) -> dict[int, int]:
    """When they last rated each painting or withdrew its rating. A rating that came with no order has its time."""
    rated = {pk: order_at(moment) for pk, moment in visitor.ratings.values_list("painting", "rated_at")}
    only_skipped = set(skipped_by(visitor.pk)) - rated.keys()
    answered = visitor.answer_orders.values_list("painting", "last_order")
    return rated | {pk: order for pk, order in answered if pk not in only_skipped}


@transaction.atomic
def add_answers(visitor: Visitor, other: Visitor) -> None:
    """Copy `other`'s ratings and skips to `visitor`."""
    ratings = list(ratings_to_add(visitor, other))
    copy_ratings(visitor, ratings, _orders(other))
    skips = [Skip(visitor=visitor, painting_id=pk, revision=visitor.revision) for pk in skipped_by(other.pk)]
    Skip.objects.bulk_create(skips, ignore_conflicts=True)
    count_answers(visitor, len(ratings) + len(skips))
    # Signing in must not launder an excluded visitor's ratings.
    if other.excluded:
        Visitor.objects.filter(pk=visitor.pk).update(excluded=True)
