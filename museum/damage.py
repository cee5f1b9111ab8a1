"""Recognising a damaged database, and remembering it in a file, since the database may take no more writes."""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils.translation import gettext as _

CHECK_JOB = "check_database"
# Corrupt data, a corrupt index, and a table or its file gone.
_POSTGRESQL_CODES = {"XX001", "XX002", "42P01", "58P01"}
_SQLITE_CODES = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
# SQLite gives these no code of their own.
_SQLITE_WORDS = ("no such table", "unsupported file format", "Could not decode to UTF-8")


class Damaged(DatabaseError):
    """What a check of the database found."""


def is_damage(error: BaseException) -> bool:
    cause = error.__cause__ if isinstance(error, DatabaseError) else error
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES or str(cause).startswith(_SQLITE_WORDS)
    return isinstance(error, Damaged) or getattr(cause, "pgcode", None) in _POSTGRESQL_CODES


def remedy_for_damage() -> str:
    return _(
        "On the server, `enfilade restore_copy` lists the daily copies that can be brought back, "
        "and `enfilade restore FILE --overwrite` brings back a backup."
    )


def _note() -> Path:
    return Path(settings.HOME) / "damage-seen"


def note_damage() -> None:
    """It counts until a later check of the whole database passes."""
    from museum.jobs import enqueue  # This module is loaded before the models are.

    with suppress(OSError):
        _note().touch()
    with suppress(DatabaseError):
        enqueue(CHECK_JOB)


def damage_seen_at() -> datetime | None:
    try:
        return datetime.fromtimestamp(_note().stat().st_mtime, UTC)
    except FileNotFoundError:
        return None


def forget_damage() -> None:
    _note().unlink(missing_ok=True)
