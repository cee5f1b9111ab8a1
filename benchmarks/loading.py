"""`import_ratings` beside the database's own load of the same rows into the same table, with its indexes."""

import io
import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.generated import SIZES, generate
from benchmarks.museums import Museum
from benchmarks.report import Row

COLUMNS = "recommender_rating (visitor_id, painting_id, value, rated_at, corridor, revision)"
MOMENT = "2027-01-01 12:00:00.250000"
# Within three times the peer's time, at 5 million ratings.
TARGET = 0.333


def import_rows(museum: Museum, size: str, database: str) -> Iterator[Row]:
    """`museum` is empty. It gets the paintings first, and the command then makes the visitors and refits."""
    museum.call("benchmarks.loading.prepare", size, "ratings.csv")
    whole = museum.measure("import_ratings", "ratings.csv")
    refit, peer = json.loads(museum.call("benchmarks.loading.time_peer").output)
    work, name = f"`import_ratings`, {size}, {database}", "`executemany`" if database == "SQLite" else "`COPY`"
    target = TARGET if size == "large" else None
    yield Row(f"{work}: until all are stored", whole.seconds - refit, peer, "s", name, target)
    yield Row(f"{work}: with the refit that follows", whole.seconds, peer, "s", name, target)


def prepare(size: str, name: str) -> None:
    """Hang the paintings, and write their ratings as `export_ratings` would: by visitor, and then by painting."""
    from benchmarks.filling import hang
    from museum.jobs.finishing import finish_urgent_jobs

    ratings, content = generate(*SIZES[size], seed=7)
    hang(content)
    finish_urgent_jobs()
    ratings = ratings.select(np.lexsort((ratings.painting, ratings.visitor)))
    rows = zip(ratings.visitor.tolist(), ratings.painting.tolist(), ratings.value.astype(int).tolist(), strict=True)
    with Path(name).open("w") as file:
        file.write("user,item,rating\n")
        file.writelines(f"visitor-{visitor:016x},{painting},{value}\n" for visitor, painting, value in rows)


def time_peer() -> None:
    """Empty the table and load it again, from rows that are ready in memory and in the file's order.

    Prints the seconds that the import's refit took, and those of this load.
    """
    from django.db import connection

    from recommender.model.store import newest_model
    from visitors.models import Rating

    stored = Rating.objects.values_list("visitor", "painting", "value").iterator(50_000)
    rows = np.fromiter(stored, np.dtype((np.int64, 3)))
    columns = rows[np.lexsort((rows[:, 1], rows[:, 0]))].T.tolist()
    model = newest_model()
    seconds = (_insert if connection.vendor == "sqlite" else _copy)(connection, zip(*columns, strict=True))
    assert Rating.objects.count() == len(rows) == model.ratings
    print(json.dumps([(model.published_at - model.began_at).total_seconds(), seconds]))


def _insert(connection, rows) -> float:
    """In one transaction, on a plain connection, which checks no foreign keys."""
    connection.close()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        database.executescript("DELETE FROM recommender_rating; PRAGMA wal_checkpoint(TRUNCATE)")
        began = time.perf_counter()
        with database:
            database.executemany(f"INSERT INTO {COLUMNS} VALUES (?, ?, ?, '{MOMENT}', '', 1)", rows)
        return time.perf_counter() - began


def _copy(connection, rows) -> float:
    lines = "".join(f"{visitor}\t{painting}\t{value}\t{MOMENT}\t\t1\n" for visitor, painting, value in rows)
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE recommender_rating")
        cursor.execute("VACUUM ANALYZE recommender_visitor")
        cursor.execute("CHECKPOINT")
        began = time.perf_counter()
        cursor.copy_expert(f"COPY {COLUMNS} FROM STDIN", io.BytesIO(lines.encode()), 2**20)
        return time.perf_counter() - began
