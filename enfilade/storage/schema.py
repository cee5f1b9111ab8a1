"""Creating the museum's database, and keeping it in step with this release."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from enfilade.backups import expiry
from enfilade.storage import museum_id
from enfilade.storage.database import museum_lock
from enfilade.storage.home import make_home, refill_spare_space, release_spare_space_if_full
from enfilade.storage.integrity import check_sqlite_file
from enfilade.storage.outages import is_storage_outage

Migration = tuple[str, str]


def prepare_museum() -> None:
    """Create or migrate the museum. With nothing to do it takes no lock."""
    make_home(settings.HOME)
    release_spare_space_if_full()
    if not _is_up_to_date():
        with changing_schema():
            migrate_if_needed()
    expiry.remove_abandoned_restores()
    refill_spare_space()


def _is_up_to_date() -> bool:
    # With no tables, even connecting must wait its turn: it switches a new file to WAL.
    if not (key := museum_id.database_key()) or pending_migrations():
        return False
    try:
        return key == museum_id.media_key()
    except Exception as error:
        if is_storage_outage(error):  # Pages and ratings work without it.
            return True
        raise


@contextmanager
def changing_schema() -> Iterator[None]:
    """Only in the database that the media belong to, and one process at a time."""
    with museum_lock("schema"):
        museum_id.require_own_media()
        yield
        if not pending_migrations():
            museum_id.share_key_with_media()


def migrate_if_needed() -> None:
    if pending_migrations():
        copy_sqlite()
        call_command("migrate", verbosity=0, interactive=False)


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).disk_migrations)


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def pending_migrations() -> set[Migration]:
    known, applied = known_migrations(), applied_migrations()
    if any(app in settings.OWN_APPS for app, _ in applied - known):
        raise CommandError("A later release of Enfilade has upgraded this museum. Install that release.")
    return known - applied


def copy_sqlite() -> None:
    """Keep the database as it stands before a migration. A damaged one is not migrated."""
    if connection.vendor != "sqlite" or not applied_migrations():
        return
    check_sqlite_file()
    folder = settings.HOME / expiry.BEFORE_MIGRATION
    folder.mkdir(exist_ok=True)
    partial = folder / "partial"
    partial.unlink(missing_ok=True)
    with closing(sqlite3.connect(partial)) as copy:
        connection.connection.backup(copy)
    # One copy for each state, so that retrying a failing upgrade neither fills the disk nor costs the good copy.
    ending = f"-after-{len(applied_migrations())}.sqlite3"
    newest = partial.replace(folder / f"museum-{expiry.timestamp()}{ending}")
    for earlier in set(folder.glob(f"museum-*{ending}")) - {newest}:
        earlier.unlink()
