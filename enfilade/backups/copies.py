"""Daily copies of the database. They need no images: a deleted picture's files outlast every copy that names it.

SQLite's are kept in the home folder. PostgreSQL's are kept among the media, which are all that several machines share.
"""

import secrets
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage, default_storage
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from enfilade.backups.expiry import COPIES, home_storage, timestamp, timestamp_in
from enfilade.backups.failures import os_errors_as_job_errors, should_try_again
from enfilade.backups.writing import Backup
from museum.images.files import names_in
from museum.jobs import Progress, Task


class DailyCopy(NamedTuple):
    storage: Storage
    name: str
    made_at: datetime


def daily_copies() -> list[DailyCopy]:
    """Oldest first, whichever kind of database they were made from."""
    found = [
        DailyCopy(storage, name, made_at)
        for storage in (home_storage(), default_storage)
        for name in names_in(COPIES, storage)
        if name.endswith(".zip") and (made_at := timestamp_in(name))
    ]
    return sorted(found, key=lambda copy: copy.made_at)


@Task(
    "copy_database",
    gettext_lazy("Make the daily copy of the database"),
    rank=64,
    every=timedelta(days=1),
    due=lambda eager: should_try_again("copy_database"),
)
def copy_database(argument: str, progress: Progress) -> str:
    storage = home_storage() if connection.vendor == "sqlite" else default_storage
    # Not to be guessed, in case a bucket has been made public.
    name = f"{COPIES}/{timestamp()}-{secrets.token_hex(16)}.zip"
    backup = Backup(database_only=True)
    with os_errors_as_job_errors(_("The daily copy of the database was not written.")):
        if isinstance(storage, FileSystemStorage):
            path = Path(storage.path(name))
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            backup.save(path)
        else:
            with TemporaryFile() as file:
                file.writelines(backup)
                storage.save(name, File(file))
    _delete_copies_dated_ahead()
    return backup.manifest.summary()


def _delete_copies_dated_ahead() -> None:
    """After a clock is set back, they would pass for the newest and outlive their week."""
    for copy in daily_copies():
        if copy.made_at > timezone.now():
            copy.storage.delete(copy.name)
