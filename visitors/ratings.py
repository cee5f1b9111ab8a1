"""Writing visitors' answers, and reading their ratings as they stood at any recent revision.

An answer is a rating, a withdrawal, a skip or an undo. Each begins a new revision of its visitor, and a rating that
it replaces is kept as a `PastRating`.

An answer may carry an order. It is then stored only if that is higher than the order of the visitor's last answer
about the painting, which makes it safe to send twice or late. One without an order counts as given when it arrives.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from numpy.typing import NDArray

from museum.models import Painting
from visitors import sql
from visitors.models import Rating, Skip, Visitor
from visitors.networks import count_answers
from visitors.rate_limits import ANSWERS


@dataclass(frozen=True)
class OwnRatings:
    """One visitor's ratings, by rising painting id."""

    paintings: NDArray[np.int64]
    values: NDArray[np.int64]

    def of(self, paintings: NDArray[np.int64]) -> NDArray[np.int8]:
        """Their rating of each painting, 0 where they gave none."""
        return self._by_id.take(paintings, mode="clip")

    @cached_property
    def _by_id(self) -> NDArray[np.int8]:
        """It ends in a 0, which serves for every higher id."""
        by_id = np.zeros(self.paintings.max(initial=0) + 2, np.int8)
        by_id[self.paintings] = self.values
        return by_id


def ratings_as_of(visitor: int | None, revision: int) -> OwnRatings:
    numbers = np.fromstring(sql.ratings_as_of(visitor, revision) if visitor else "", np.int64, sep=",")
    numbers.sort()
    return OwnRatings(numbers >> 3, numbers & 7)


def order_at(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def next_order(visitor: Visitor | None) -> int:
    """The order of an answer given now. It follows all their others, even if a clock has been wrong."""
    return max(order_at(timezone.now()), visitor.last_order + 1 if visitor else 0)


def rate(
    visitor: Visitor,
    painting: int,
    value: int,
    *,
    order: int | None = None,
    corridor: str = "",
    predicted: float | None = None,
    far_back: bool = False,
) -> None:
    with _answering(visitor, painting, order) as is_latest:
        if is_latest:
            sql.keep_as_past(sql.table([(visitor.pk, painting)]))
            sql.write_ratings(sql.table([(visitor.pk, painting, value)]), corridor, predicted, far_back)


def withdraw(visitor: Visitor, painting: int, *, order: int | None = None) -> None:
    with _answering(visitor, painting, order) as is_latest:
        if is_latest:
            _remove(visitor, [painting])


def skip(visitor: Visitor, painting: int, *, order: int | None = None) -> None:
    with _answering(visitor, painting, order) as is_latest:
        if is_latest:
            Skip.objects.get_or_create(visitor=visitor, painting_id=painting, defaults={"revision": visitor.revision})


def undo(visitor: Visitor, painting: int, *, order: int | None = None) -> None:
    """Take back what they answered about the painting in their present training batch."""
    with _answering(visitor, painting, order) as is_latest:
        if is_latest:
            visitor.batch_skips().filter(painting=painting).delete()
            if visitor.batch_ratings().filter(painting=painting, corridor=Rating.TRAINING).exists():
                _remove(visitor, [painting])


@transaction.atomic
def copy_ratings(visitor: Visitor, given: list[Rating], orders: dict[int, int]) -> None:
    """Make another visitor's ratings theirs, in one revision. `orders` are the ratings' own, by painting."""
    _begin_revision(visitor, max(orders.values(), default=None))
    replaced = visitor.ratings.filter(painting__in=[rating.painting_id for rating in given])
    _remove(visitor, list(replaced.values_list("painting", flat=True)))
    for rating in given:
        rating.pk, rating.visitor = None, visitor
        rating.revision = rating.first_revision = visitor.revision
        sql.raise_order(visitor.pk, rating.painting_id, orders[rating.painting_id])
    Rating.objects.bulk_create(given)


@contextmanager
def _answering(visitor: Visitor, painting: int, order: int | None) -> Iterator[bool]:
    """One answer's transaction. Yields whether it is their latest about the painting; if not, nothing changes."""
    try:
        with transaction.atomic():
            _begin_revision(visitor, order)
            if is_latest := sql.raise_order(visitor.pk, painting, order or visitor.last_order):
                count_answers(visitor)
            else:
                transaction.set_rollback(True)
                visitor.revision -= 1
            yield is_latest
    except IntegrityError as error:
        # The visitor's row is locked, so it is the painting that has been deleted meanwhile.
        raise Painting.DoesNotExist from error


def _begin_revision(visitor: Visitor, order: int | None) -> None:
    """This locks their row, so one visitor's answers are stored in turn. Raises TooFast."""
    visitor.revision, visitor.last_order = sql.raise_revision(visitor, order or next_order(visitor))
    ANSWERS.spend(visitor.pk)


def _remove(visitor: Visitor, paintings: list[int]) -> None:
    if paintings:
        sql.keep_as_past(sql.table([(visitor.pk, painting) for painting in paintings]))
        visitor.ratings.filter(painting__in=paintings).delete()


def ratings_to_add(visitor: Visitor, other: Visitor) -> QuerySet[Rating]:
    """Those of `other`'s that are later than the visitor's own rating of the painting, or its withdrawal."""
    return other.ratings.exclude(painting__in=_answered_since(visitor, _orders(other)))


@transaction.atomic
def add_answers(visitor: Visitor, other: Visitor) -> None:
    """Copy `other`'s skips and `ratings_to_add` to `visitor`."""
    orders = _orders(other)
    ratings = list(other.ratings.exclude(painting__in=_answered_since(visitor, orders)))
    copy_ratings(visitor, ratings, orders)
    skips = [Skip(visitor=visitor, painting_id=pk, revision=visitor.revision) for pk in sql.skipped_by(other.pk)]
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
    only_skipped = set(sql.skipped_by(visitor.pk)) - rated.keys()
    answered = visitor.answer_orders.values_list("painting", "last_order")
    return rated | {pk: order for pk, order in answered if pk not in only_skipped}
