"""Telling trouble with the database, the disk or the storage from a fault in the program."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from museum.damage import is_damage, note_damage, remedy_for_damage

_SQLITE_AWAY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY}
_POSTGRESQL_DISK_FULL = "53100"


def outage_of(error: BaseException) -> str | None:
    """A sentence for whoever is waiting, or None if this is no outage."""
    full, away = _("The museum's disk is full."), _("The museum's database cannot be reached.")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return full
    if is_damage(error):
        return _("The museum's database is damaged.")
    if is_storage_outage(error):
        return _("The museum's storage cannot be reached.")
    if not isinstance(error, OperationalError | InterfaceError | sqlite3.OperationalError):
        return None
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    if not isinstance(cause, sqlite3.Error):
        return full if getattr(cause, "pgcode", None) == _POSTGRESQL_DISK_FULL else away
    code = getattr(cause, "sqlite_errorcode", 0)
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE):
        return full
    return away if code & 0xFF in _SQLITE_AWAY else None


def is_storage_outage(error: BaseException) -> bool:
    if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
        return Path(str(error.filename)).is_relative_to(settings.MEDIA_ROOT)
    return type(error).__module__.startswith("botocore.")  # By name, since only museums on S3 import it.


@contextmanager
def outages_as_command_errors() -> Iterator[None]:
    """Turns an outage into a message for whoever runs a command."""
    try:
        yield
    except Exception as error:
        if not (outage := outage_of(error)):
            raise
        message = f"{outage} {' '.join(str(error).split())}"
        if is_damage(error):
            note_damage()
            message += f"\n{remedy_for_damage()}"
        raise CommandError(message) from error
