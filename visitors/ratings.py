"""Giving, changing and withdrawing ratings, and reading them as they stood at any recent moment.

An answer may carry an order. It is then stored only if that is higher than the order of the visitor's last answer
about the painting, which makes it safe to send twice or late. One without an order counts as given on arrival.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from numpy.typing import NDArray

from museum.models import Painting
from visitors.models import Rating, Skip, Visitor
from visitors.networks import count_answers
from visitors.rate_limits import ANSWERS

# Plain SQL here and below: every page and every tap runs these, and the ORM would triple their cost.
# The ratings come as one text, each as 8 times its painting plus its value: thousands of rows would be slow to fetch.
_AS_OF = """
    SELECT {join}(CAST(painting_id * 8 + value AS TEXT), ' ') FROM (
        SELECT painting_id, value FROM visitors_rating WHERE visitor_id = %s AND revision <= %s
        UNION ALL
        SELECT painting_id, value FROM visitors_pastrating
        WHERE visitor_id = %s AND revision <= %s AND until_revision > %s
    ) AS given
"""
_JOIN = {"sqlite": "group_concat", "postgresql": "string_agg"}
_ADVANCE = """
    UPDATE visitors_visitor SET revision = revision + 1, active_at = %s, model_version = %s,
        last_order = CASE WHEN last_order < %s THEN %s ELSE last_order + 1 END
    WHERE id = %s RETURNING revision, last_order
"""
_RAISE_ORDER = """
    INSERT INTO visitors_answerorder (visitor_id, painting_id, last_order) VALUES (%s, %s, %s)
    ON CONFLICT (visitor_id, painting_id) DO UPDATE SET last_order = excluded.last_order
    WHERE visitors_answerorder.last_order < excluded.last_order
"""
_SUPERSEDE = """
    INSERT INTO visitors_pastrating (visitor_id, painting_id, value, revision, until_revision, ended_at)
    SELECT visitor_id, painting_id, value, revision, %s, %s FROM visitors_rating
    WHERE visitor_id = %s AND painting_id = %s
"""
# A changed rating keeps its first prediction and corridor: a later prediction has seen the answer.
_RATE = """
    INSERT INTO visitors_rating
        (visitor_id, painting_id, value, rated_at, corridor, predicted, far_back, revision, first_revision)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (visitor_id, painting_id) DO UPDATE
    SET value = excluded.value, rated_at = excluded.rated_at, revision = excluded.revision
"""


@dataclass(frozen=True)
class OwnRatings:
    """One visitor's ratings, by rising painting id."""

    paintings: NDArray[np.int64]
    values: NDArray[np.int64]

    def of(self, paintings: NDArray[np.int64]) -> NDArray[np.int8]:
        """Their rating of each painting, 0 where they gave none."""
        by_id = np.zeros(self.paintings.max(initial=0) + 2, np.int8)
        by_id[self.paintings] = self.values
        return by_id.take(paintings, mode="clip")


def ratings_as_of(visitor: int | None, revision: int) -> OwnRatings:
    text = ""
    if visitor is not None:
        with connection.cursor() as cursor:
            query = _AS_OF.format(join=_JOIN[connection.vendor])
            cursor.execute(query, [visitor, revision, visitor, revision, revision])
            text = cursor.fetchone()[0] or ""
    return OwnRatings(*np.divmod(np.sort(np.fromstring(text, np.int64, sep=" ")), 8))


def skipped_by(visitor: int) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT painting_id FROM visitors_skip WHERE visitor_id = %s", [visitor])
        return [painting for (painting,) in cursor.fetchall()]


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
    with _answer(visitor, painting, order) as latest:
        if latest:
            _supersede(visitor, painting)
            row = [visitor.pk, painting, value, _now(), corridor, predicted, far_back]
            with connection.cursor() as cursor:
                cursor.execute(_RATE, [*row, visitor.revision, visitor.revision])


def withdraw(visitor: Visitor, painting: int, *, order: int | None = None) -> None:
    with _answer(visitor, painting, order) as latest:
        if latest:
            _remove(visitor, painting)


def skip(visitor: Visitor, painting: int, *, order: int | None = None) -> None:
    with _answer(visitor, painting, order) as latest:
        if latest:
            Skip.objects.get_or_create(visitor=visitor, painting_id=painting, defaults={"revision": visitor.revision})


def undo(visitor: Visitor, painting: int, *, order: int | None = None) -> None:
    """Take back what they answered about the painting in their present training batch."""
    with _answer(visitor, painting, order) as latest:
        if latest:
            visitor.batch_skips().filter(painting=painting).delete()
            if visitor.batch_ratings().filter(painting=painting, corridor=Rating.TRAINING).exists():
                _remove(visitor, painting)


@transaction.atomic
def copy_ratings(visitor: Visitor, given: list[Rating], orders: dict[int, int]) -> None:
    """Make another visitor's ratings theirs, in one revision. `orders` are the ratings' own, by painting."""
    advance(visitor, max(orders.values(), default=None))
    paintings = [rating.painting_id for rating in given]
    for painting in visitor.ratings.filter(painting__in=paintings).values_list("painting", flat=True):
        _remove(visitor, painting)
    for rating in given:
        rating.pk, rating.visitor = None, visitor
        rating.revision = rating.first_revision = visitor.revision
    Rating.objects.bulk_create(given)
    with connection.cursor() as cursor:
        cursor.executemany(_RAISE_ORDER, [(visitor.pk, painting, orders[painting]) for painting in paintings])


def advance(visitor: Visitor, order: int | None = None) -> None:
    """Begin the visitor's next revision. This locks their row, so one visitor's changes happen in turn."""
    order = order or next_order(visitor)
    with connection.cursor() as cursor:
        cursor.execute(_ADVANCE, [_now(), visitor.model_version, order, order, visitor.pk])
        row = cursor.fetchone()
    if row is None:
        raise Visitor.DoesNotExist
    visitor.revision, visitor.last_order = row
    ANSWERS.spend(visitor.pk)


@contextmanager
def _answer(visitor: Visitor, painting: int, order: int | None) -> Iterator[bool]:
    """One answer's transaction. Says whether it is their latest about the painting; if not, nothing changes."""
    try:
        with transaction.atomic():
            advance(visitor, order)
            with connection.cursor() as cursor:
                cursor.execute(_RAISE_ORDER, [visitor.pk, painting, order or visitor.last_order])
                latest = cursor.rowcount == 1
            if latest:
                count_answers(visitor)
            else:
                transaction.set_rollback(True)
                visitor.revision -= 1
            yield latest
    except IntegrityError as error:
        # The visitor's row is locked, so it is the painting that has been deleted meanwhile.
        raise Painting.DoesNotExist from error


def _supersede(visitor: Visitor, painting: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_SUPERSEDE, [visitor.revision, _now(), visitor.pk, painting])


def _remove(visitor: Visitor, painting: int) -> None:
    _supersede(visitor, painting)
    Rating.objects.filter(visitor=visitor, painting=painting).delete()


def _now() -> str | None:
    return connection.ops.adapt_datetimefield_value(timezone.now())
