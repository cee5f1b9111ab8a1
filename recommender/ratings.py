"""Giving, changing and withdrawing ratings, and reading them as they stood at any recent moment."""

from dataclasses import dataclass

import numpy as np
from django.db import connection, transaction
from django.utils import timezone
from numpy.typing import NDArray

from recommender.limits import ANSWERS
from recommender.models import Rating, Skip, Visitor

# Plain SQL here and below: every page and every tap runs these, and the ORM would triple their cost.
# The ratings come as one text, each as 8 times its painting plus its value: thousands of rows would be slow to fetch.
_AS_OF = """
    SELECT {join}(CAST(painting_id * 8 + value AS TEXT), ' ') FROM (
        SELECT painting_id, value FROM recommender_rating WHERE visitor_id = %s AND revision <= %s
        UNION ALL
        SELECT painting_id, value FROM recommender_pastrating
        WHERE visitor_id = %s AND revision <= %s AND until_revision > %s
    ) AS given
"""
_JOIN = {"sqlite": "group_concat", "postgresql": "string_agg"}
_ADVANCE = """
    UPDATE recommender_visitor SET revision = revision + 1, active_at = %s, model_version = %s
    WHERE id = %s RETURNING revision
"""
_SUPERSEDE = """
    INSERT INTO recommender_pastrating (visitor_id, painting_id, value, revision, until_revision, ended_at)
    SELECT visitor_id, painting_id, value, revision, %s, %s FROM recommender_rating
    WHERE visitor_id = %s AND painting_id = %s
"""
# A changed rating keeps its first prediction and corridor: a later prediction has seen the answer.
_RATE = """
    INSERT INTO recommender_rating (visitor_id, painting_id, value, rated_at, corridor, predicted, revision)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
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
        cursor.execute("SELECT painting_id FROM recommender_skip WHERE visitor_id = %s", [visitor])
        return [painting for (painting,) in cursor.fetchall()]


@transaction.atomic
def rate(visitor: Visitor, painting: int, value: int, *, corridor: str = "", predicted: float | None = None) -> None:
    _supersede(visitor, painting)
    with connection.cursor() as cursor:
        cursor.execute(_RATE, [visitor.pk, painting, value, _now(), corridor, predicted, visitor.revision])


@transaction.atomic
def withdraw(visitor: Visitor, painting: int) -> None:
    _supersede(visitor, painting)
    Rating.objects.filter(visitor=visitor, painting=painting).delete()


@transaction.atomic
def skip(visitor: Visitor, painting: int) -> None:
    advance(visitor)
    Skip.objects.get_or_create(visitor=visitor, painting_id=painting, defaults={"revision": visitor.revision})


def advance(visitor: Visitor) -> None:
    """Begin the visitor's next revision. This locks their row, so one visitor's changes happen in turn."""
    with connection.cursor() as cursor:
        cursor.execute(_ADVANCE, [_now(), visitor.model_version, visitor.pk])
        row = cursor.fetchone()
    if row is None:
        raise Visitor.DoesNotExist
    (visitor.revision,) = row
    ANSWERS.spend(visitor.pk)


def _supersede(visitor: Visitor, painting: int) -> None:
    advance(visitor)
    with connection.cursor() as cursor:
        cursor.execute(_SUPERSEDE, [visitor.revision, _now(), visitor.pk, painting])


def _now() -> str | None:
    return connection.ops.adapt_datetimefield_value(timezone.now())
