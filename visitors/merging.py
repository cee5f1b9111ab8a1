"""Adding one visitor's answers to another's."""

from django.db import transaction
from django.db.models import QuerySet

from visitors.models import Rating, Skip, Visitor
from visitors.networks import count_answers
from visitors.ratings import copy_ratings, order_at, skipped_by


def ratings_to_add(visitor: Visitor, other: Visitor) -> QuerySet[Rating]:
    """Those of `other`'s that are later than the visitor's own rating of the painting, or its withdrawal."""
    return other.ratings.exclude(painting__in=_answered_since(visitor, _orders(other)))


@transaction.atomic
def add_answers(visitor: Visitor, other: Visitor) -> None:
    """Copy `other`'s skips and `ratings_to_add` to `visitor`."""
    orders = _orders(other)
    ratings = list(other.ratings.exclude(painting__in=_answered_since(visitor, orders)))
    copy_ratings(visitor, ratings, orders)
    skips = [Skip(visitor=visitor, painting_id=pk, revision=visitor.revision) for pk in skipped_by(other.pk)]
    Skip.objects.bulk_create(skips, ignore_conflicts=True)
    count_answers(visitor, len(ratings) + len(skips))
    # Otherwise signing in would make an excluded visitor's ratings count again.
    if other.excluded:
        Visitor.objects.filter(pk=visitor.pk).update(excluded=True)


def _answered_since(visitor: Visitor, orders: dict[int, int]) -> list[int]:
    """The paintings in `orders` that the visitor rated, or withdrew a rating of, at that order or later."""
    return [pk for pk, own in _orders(visitor).items() if pk in orders and own >= orders[pk]]


def _orders(visitor: Visitor) -> dict[int, int]:
    """By painting, when they last rated it or withdrew its rating. A rating that came with no order has its time."""
    rated = {pk: order_at(moment) for pk, moment in visitor.ratings.values_list("painting", "rated_at")}
    only_skipped = set(skipped_by(visitor.pk)) - rated.keys()
    answered = visitor.answer_orders.values_list("painting", "last_order")
    return rated | {pk: order for pk, order in answered if pk not in only_skipped}
