"""Creating the museum's database, and keeping it in step with this release."""

import pkgutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from enfilade.home import make_home

Migration = tuple[str, str]

OWN_APPS = {"enfilade", "corridors", "recommender", "museum"}
COPIES_KEPT = 3


def prepare_museum() -> None:
    """Create or migrate the museum. With nothing to do it takes no lock and imports no migration."""
    make_home(settings.HOME)
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        outstanding = True  # Even connecting must wait its turn: it switches the new file to WAL.
    else:
        outstanding = bool(pending_migrations())
    if outstanding:
        with museum_lock("schema"):
            if pending_migrations():
                migrate()


def migrate() -> None:
    copy_sqlite()
    call_command("migrate", verbosity=0, interactive=False)


def known_migrations() -> set[Migration]:
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([f"{app.path}/migrations"])
    }


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def pending_migrations() -> set[Migration]:
    known, applied = known_migrations(), applied_migrations()
    if any(app in OWN_APPS for app, _ in applied - known):
        raise CommandError("A later release of Enfilade has upgraded this museum. Install that release.")
    return known - applied


@contextmanager
def museum_lock(purpose: str) -> Iterator[None]:
    """One process at a time, on whichever machine. A process that dies lets go."""
    if connection.vendor == "sqlite":
        from filelock import FileLock

        with FileLock(settings.HOME / f"{purpose}.lock"):
            yield
        return
    # A connection of its own, so that the work may close and reopen the usual one.
    with closing(connections.create_connection("default")) as holder, holder.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [zlib.crc32(f"enfilade {purpose}".encode())])
        yield


def copy_sqlite() -> None:
    """Keep the database as it stands before a migration."""
    if connection.vendor != "sqlite" or not applied_migrations():
        return
    folder = settings.HOME / "before-migration"
    folder.mkdir(exist_ok=True)
    partial = folder / "partial"
    partial.unlink(missing_ok=True)
    with closing(sqlite3.connect(partial)) as copy:
        connection.connection.backup(copy)
    # Named for its last migration, so that retrying a failing upgrade cannot push out the good copy.
    applied = MigrationRecorder(connection).migration_qs.latest("pk").applied
    partial.replace(folder / f"museum-{timezone.localtime(applied):%Y-%m-%d-%H%M%S-%f}.sqlite3")
    for old in sorted(folder.glob("museum-*.sqlite3"))[:-COPIES_KEPT]:
        old.unlink()
