"""Listing the database's tables without creating it, and a lock for processes that change it."""

import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, connections
from filelock import FileLock


def table_names() -> list[str]:
    """Connecting to a missing or empty SQLite file would create it, and discard any log that lies beside it."""
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        if not (file.exists() and file.stat().st_size):
            return []
    return connection.introspection.table_names()


@contextmanager
def museum_lock(purpose: str) -> Iterator[None]:
    """One process at a time, on whichever machine. A process that dies lets go."""
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / f"{purpose}.lock"):
            yield
        return
    # A connection of its own, so that the work may close and reopen the usual one.
    with closing(connections.create_connection("default")) as holder, holder.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [zlib.crc32(f"enfilade {purpose}".encode())])
        yield
