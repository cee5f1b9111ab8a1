"""The statements behind ratings.py that are too slow through the ORM. They run on SQLite and PostgreSQL alike.

The ORM takes 0.3 ms more to read a visitor's ratings, which misses the target for the page just after a rating. It
takes 0.5 ms more to store an answer and read the skips, which misses the target for rating and getting the next
painting in a large museum.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from visitors.models import Visitor

Rows = Sequence[Sequence[int]]


class Table(NamedTuple):
    """Rows for a FROM clause, in columns called column1, column2 and so on."""

    text: str
    parameters: Sequence[Any]


def ratings_as_of(visitor: int, revision: int) -> str:
    """A number for each, `painting * 8 + value`, parted by commas. As rows, 2,000 take as long as a whole page."""
    joined = "group_concat(number)" if connection.vendor == "sqlite" else "string_agg(number::text, ',')"
    query = f"""
        SELECT {joined} FROM (
            SELECT painting_id * 8 + value AS number FROM recommender_rating WHERE visitor_id = %s AND revision <= %s
            UNION ALL
            SELECT painting_id * 8 + value FROM recommender_pastrating
            WHERE visitor_id = %s AND revision <= %s AND until_revision > %s
        ) AS given
    """
    return run(query, visitor, revision, visitor, revision, revision)[0][0] or ""


def skipped_by(visitor: int) -> list[int]:
    return [painting for (painting,) in run("SELECT painting_id FROM recommender_skip WHERE visitor_id = %s", visitor)]


def raise_revision(visitor: Visitor, order: int) -> Sequence[int]:
    """Returns their new revision and last order. Also stores their `model_version`. Raises Visitor.DoesNotExist."""
    query = """
        UPDATE recommender_visitor SET revision = revision + 1, active_at = %s, model_version = %s,
            last_order = CASE WHEN last_order < %s THEN %s ELSE last_order + 1 END
        WHERE id = %s RETURNING revision, last_order
    """
    if not (rows := run(query, now(), visitor.model_version, order, order, visitor.pk)):
        raise Visitor.DoesNotExist
    return rows[0]


def raise_order(visitor: int, painting: int, order: int) -> bool:
    """Store the order if it is higher than their last about the painting, and say whether it was."""
    query = """
        INSERT INTO recommender_answerorder (visitor_id, painting_id, last_order) VALUES (%s, %s, %s)
        ON CONFLICT (visitor_id, painting_id) DO UPDATE SET last_order = excluded.last_order
        WHERE recommender_answerorder.last_order < excluded.last_order RETURNING 1
    """
    return bool(run(query, visitor, painting, order))


def keep_as_past(pairs: Table) -> None:
    """Copy the stored ratings of these (visitor, painting) pairs, as ones that end at the present revision."""
    query = f"""
        INSERT INTO recommender_pastrating (visitor_id, painting_id, value, revision, until_revision, ended_at)
        SELECT column1, column2, stored.value, stored.revision, visitor.revision, %s FROM {pairs.text}
        JOIN recommender_rating AS stored ON stored.visitor_id = column1 AND stored.painting_id = column2
        JOIN recommender_visitor AS visitor ON visitor.id = column1
    """
    run(query, now(), *pairs.parameters)


def write_ratings(rows: Table, corridor: str = "", predicted: float | None = None, far_back: bool = False) -> None:
    """Store (visitor, painting, value) rows at each visitor's present revision.

    A changed rating keeps its first corridor and prediction, since a later prediction has seen the answer.
    """
    # Without the WHERE, SQLite would read ON CONFLICT as part of the join.
    query = f"""
        INSERT INTO recommender_rating
            (visitor_id, painting_id, value, rated_at, corridor, predicted, far_back, revision, first_revision)
        SELECT column1, column2, column3, %s, %s, %s, %s, visitor.revision, visitor.revision FROM {rows.text}
        JOIN recommender_visitor AS visitor ON visitor.id = column1 WHERE true
        ON CONFLICT (visitor_id, painting_id) DO UPDATE
        SET value = excluded.value, rated_at = excluded.rated_at, revision = excluded.revision
    """
    run(query, now(), corridor, predicted, far_back, *rows.parameters)


def table(rows: Rows) -> Table:
    """Of one row or more."""
    row = f"({', '.join(['%s'] * len(rows[0]))})"
    return Table(f"(VALUES {', '.join([row] * len(rows))}) AS given", list(chain(*rows)))


def now() -> str | None:
    return connection.ops.adapt_datetimefield_value(timezone.now())


def run(query: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchall() if cursor.description else []
