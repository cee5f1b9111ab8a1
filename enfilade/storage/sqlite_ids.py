"""Keeps SQLite from giving out a deleted row's id again after a migration.

Django alters a table there by copying it, and the copy counts on from the highest id that is left. A deleted painting's
address would then come to show another painting.
"""

from typing import Any, Self

from django.db.backends.sqlite3.schema import DatabaseSchemaEditor


class SchemaEditor(DatabaseSchemaEditor):
    def __enter__(self) -> Self:
        super().__enter__()
        self._last_ids = []
        with self.connection.cursor() as cursor:
            if cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchone():
                self._last_ids = cursor.execute("SELECT seq, name, seq FROM sqlite_sequence").fetchall()
        return self

    def __exit__(self, error_type: Any, *error: Any) -> None:
        # In the migration's own transaction, so that it also holds for an upgrade that is killed.
        if error_type is None and self._last_ids and not self.collect_sql:
            with self.connection.cursor() as cursor:
                cursor.executemany("UPDATE sqlite_sequence SET seq = %s WHERE name = %s AND seq < %s", self._last_ids)
        super().__exit__(error_type, *error)


def keep_ids(connection: Any, **signal_arguments: Any) -> None:
    if connection.vendor == "sqlite":
        connection.SchemaEditorClass = SchemaEditor
