"""Storing many ratings that were not given on the site, and the visitors who gave them."""

import json
from collections.abc import Sequence

import numpy as np
from django.db import connection, transaction
from numpy.typing import ArrayLike, NDArray

from visitors import sql
from visitors.models import Visitor


def store_ratings(ratings: ArrayLike) -> tuple[int, int]:
    """Store (visitor, painting, value) rows in one transaction. No pair may come twice.

    Returns how many were new and how many changed a rating. The others change nothing, so it is safe to repeat.
    """
    rows = np.asarray(ratings, np.int64).reshape(-1, 3)
    # Read before the transaction begins, which on SQLite is when visitors' own answers get their turn.
    stored = _stored_values(rows)
    differing, changed = rows[stored != rows[:, 2]], rows[(stored != rows[:, 2]) & (stored > 0)]
    if len(differing):
        with transaction.atomic():
            _begin_revisions(np.unique(differing[:, 0]))
            if len(changed):
                sql.keep_as_past(_table(changed))
            sql.write_ratings(_table(differing))
    return len(differing) - len(changed), len(changed)


def add_visitors(refs: Sequence[str]) -> None:
    """One for each ref that has none. `bulk_create` takes 5 seconds more for 100,000."""
    blank = Visitor()
    fields = [field for field in Visitor._meta.local_fields if field.name not in ("id", "ref")]
    defaults = [field.get_db_prep_save(getattr(blank, field.attname), connection) for field in fields]
    elements = "json_each" if connection.vendor == "sqlite" else "json_array_elements_text"
    query = f"""
        INSERT INTO recommender_visitor (ref, {", ".join(str(field.column) for field in fields)})
        SELECT value{", %s" * len(fields)} FROM {elements}(%s) WHERE true ON CONFLICT DO NOTHING
    """
    sql.run(query, *defaults, json.dumps(refs, ensure_ascii=False))


def _stored_values(rows: NDArray[np.int64]) -> NDArray[np.int64]:
    """The rating that is stored for each row's pair, or 0."""
    numbered = _table(np.column_stack([rows[:, :2], np.arange(len(rows))]))
    # Not a join, for which PostgreSQL reads every rating.
    query = f"""
        SELECT column3, value FROM (
            SELECT column3,
                (SELECT value FROM recommender_rating WHERE visitor_id = column1 AND painting_id = column2) AS value
            FROM {numbered.text}
        ) AS found WHERE value IS NOT NULL
    """
    places, values = np.array(sql.run(query, *numbered.parameters), np.int64).reshape(-1, 2).T
    stored = np.zeros(len(rows), np.int64)
    stored[places] = values
    return stored


def _begin_revisions(visitors: NDArray[np.int64]) -> None:
    given = _table(visitors[:, None])
    query = f"""
        UPDATE recommender_visitor SET revision = revision + 1, active_at = %s
        WHERE id IN (SELECT column1 FROM {given.text})
    """
    sql.run(query, sql.now(), *given.parameters)


def _table(rows: NDArray[np.int64]) -> sql.Table:
    """The rows as one parameter, a list in which each is one number.

    With a parameter for each cell, SQLite takes twice as long to store 5 million ratings.
    """
    sizes = (rows.max(axis=0, initial=0) + 1).tolist()
    numbers = ",".join(map(str, np.ravel_multi_index(tuple(rows.T), sizes).tolist()))
    cells = (f"value / {np.prod(sizes[n:], dtype=np.int64)} %% {size} AS column{n}" for n, size in enumerate(sizes, 1))
    if connection.vendor == "sqlite":
        return sql.Table(f"(SELECT {', '.join(cells)} FROM json_each(%s)) AS given", [f"[{numbers}]"])
    return sql.Table(f"(SELECT {', '.join(cells)} FROM unnest(%s::bigint[]) AS value) AS given", [f"{{{numbers}}}"])
