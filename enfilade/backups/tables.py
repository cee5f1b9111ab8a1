"""Reading and loading whole tables, in values that mean the same to SQLite and PostgreSQL.

Numbers and text are themselves. A boolean is 0 or 1, a datetime is UTC as "2027-01-31 09:30:00.250000", bytes are
hexadecimal, and dates and JSON are text.

Plain SQL, because `bulk_create` takes a minute for each million ratings, where a whole restore takes a quarter of that.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.apps.registry import Apps
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import AutoField, Field, Model

Rows = list[Any]

ROWS_AT_ONCE = 2000

# How a field is selected, on SQLite and on PostgreSQL.
SELECTED = {
    "BooleanField": ("+{}", "{}::integer"),
    "BinaryField": ("CASE WHEN {0} IS NOT NULL THEN lower(hex({0})) END", "encode({}, 'hex')"),
    "DateField": ("CAST({} AS TEXT)", "to_char({}, 'YYYY-MM-DD')"),
    "DateTimeField": (
        "CAST({} AS TEXT)",
        "replace(to_char({} AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')",
    ),
    "GenericIPAddressField": ("{}", "host({})"),
    "JSONField": ("{}", "{}::text"),
    "UUIDField": ("{}", "replace({}::text, '-', '')"),
}
# PostgreSQL cannot store the character NUL.
_COPY_ESCAPES = str.maketrans({"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r", "\0": ""})


def tables_of(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def columns_of(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {str(field.column): field for field in model._meta.local_concrete_fields}


def kind_of(field: Field[Any, Any]) -> str:
    return kind_of(field.target_field) if field.is_relation else field.get_internal_type()  # type: ignore[attr-defined]


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)


@contextmanager
def snapshot() -> Iterator[BaseDatabaseWrapper]:
    """A connection that sees one moment and holds up no writer."""
    with closing(connections.create_connection("default")) as database:
        database.inc_thread_sharing()
        database.cursor().execute("BEGIN" if database.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        yield database


def read_rows(database: BaseDatabaseWrapper, model: type[Model]) -> Iterator[Rows]:
    on_postgresql = database.vendor == "postgresql"
    selected = ", ".join(
        SELECTED.get(kind_of(field), ("{}", "{}"))[on_postgresql].format(_quoted(name))
        for name, field in columns_of(model).items()
    )
    with database.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {selected} FROM {_quoted(model._meta.db_table)}")
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            yield rows


def last_id(database: BaseDatabaseWrapper, model: type[Model]) -> int | None:
    if not isinstance(model._meta.pk, AutoField):
        return None
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _sequence(model))
        last: int | None = cursor.fetchone()[0]
    return last


def set_last_id(model: type[Model], last: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_sequence(model), last])


def _sequence(model: type[Model]) -> list[str | None]:
    return [_quoted(model._meta.db_table), model._meta.pk.column]


def write_rows(model: type[Model], names: list[str], rows: Rows) -> None:
    fields = columns_of(model)
    for index, name in enumerate(names):
        if kind_of(fields[name]) == "BinaryField":
            for row in rows:
                row[index] = None if row[index] is None else bytes.fromhex(row[index])
    target = f"{_quoted(model._meta.db_table)} ({', '.join(map(_quoted, names))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(names))})", rows)
        else:
            lines = "".join("\t".join(map(_copy_text, row)) + "\n" for row in rows)
            cursor.copy_expert(f"COPY {target} FROM STDIN", io.StringIO(lines), 2**20)


def _copy_text(value: object) -> str:
    """A value in the text format of PostgreSQL's COPY."""
    if value is None:
        return r"\N"
    if isinstance(value, bytes):
        return rf"\\x{value.hex()}"
    return value.translate(_COPY_ESCAPES) if isinstance(value, str) else str(value)
