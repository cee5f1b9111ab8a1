"""Deleting the copies of the database that the museum made by itself. Visitors are told that none outlives a week."""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.core.files.storage import FileSystemStorage, Storage, default_storage
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from filelock import FileLock, Timeout

from museum.images.files import names_in
from museum.jobs import Progress, Task

COPIES = "database-copies"
BEFORE_MIGRATION = "before-migration"
RESTORE_FOLDER_PREFIX = "restoring-"
TIMESTAMP_FORMAT = "%Y-%m-%d-%H%M%S"
CHECK_EVERY = timedelta(hours=1)
# Short of a week, so that the last look comes within it even if that is late.
KEPT = timedelta(days=7) - 2 * CHECK_EVERY


def timestamp() -> str:
    return timezone.now().strftime(TIMESTAMP_FORMAT)


def timestamp_in(name: str) -> datetime | None:
    found = re.search(r"\d{4}-\d\d-\d\d-\d{6}", name)
    with suppress(ValueError):
        return datetime.strptime(found[0], TIMESTAMP_FORMAT).replace(tzinfo=UTC) if found else None
    return None


def home_storage() -> Storage:
    return FileSystemStorage(settings.HOME)


@Task("expire_copies", gettext_lazy("Delete week-old copies of the database"), rank=12, every=CHECK_EVERY)
def expire_copies(argument: str, progress: Progress) -> str:
    remove_abandoned_restores()
    cutoff, deleted = timezone.now() - KEPT, 0
    for storage, folder in ((home_storage(), BEFORE_MIGRATION), (home_storage(), COPIES), (default_storage, COPIES)):
        for name in names_in(folder, storage):
            with suppress(FileNotFoundError):
                # By its name too, because copying a folder renews the dates of its files.
                if min(storage.get_modified_time(name), timestamp_in(name) or timezone.now()) < cutoff:
                    storage.delete(name)
                    deleted += 1
    return _("Copies deleted: %(count)d.") % {"count": deleted}


def remove_abandoned_restores() -> None:
    """What killed restores left in the home folder. One that is still at work holds the lock."""
    if folders := list(settings.HOME.glob(f"{RESTORE_FOLDER_PREFIX}*")):
        with suppress(Timeout), FileLock(settings.HOME / "schema.lock", blocking=False):
            for folder in folders:
                shutil.rmtree(folder, ignore_errors=True)
