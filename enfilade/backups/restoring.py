"""Restoring an archive. The museum changes in one step at the end, or not at all."""

import json
import os
import shutil
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import DatabaseError, DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from enfilade.backups import expiry, tables
from enfilade.backups.archive import FILES, BadArchive, Manifest, checked_archive, member_of, originals_in, stored_files
from enfilade.backups.failures import forget_command_failure
from enfilade.storage import museum_id
from enfilade.storage.database import museum_lock, table_names
from enfilade.storage.home import SECRET_FILE, store_secret
from museum.changes import renew_revision
from museum.damage import CHECK_JOB, forget_damage, is_damage
from museum.images import files
from museum.images.intake import digest_of
from museum.jobs import enqueue

_TABLES_IN_USE = ("museum_painting", "recommender_visitor", "auth_user")
# What SQLite says of a file whose header is spoilt in some ways.
_UNWRITABLE = {sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN}
LONGEST_LINE_BYTES = 256 * 2**20


class MuseumExists(Exception):
    """There is a museum here already."""


def restore(file: Path | IO[bytes], *, overwrite: bool = False) -> Manifest:
    expiry.remove_abandoned_restores()
    room = sys.maxsize if settings.S3_BUCKET else shutil.disk_usage(settings.HOME).free
    with museum_lock("schema"):
        if not overwrite and _database_is_in_use():
            raise MuseumExists
        with checked_archive(file, room) as (archive, manifest):
            has_these_media = _has_these_media(archive, manifest)
            if not (overwrite or has_these_media) and files.stored_originals():
                raise MuseumExists
            empty_database = _new_sqlite if connection.vendor == "sqlite" else _new_postgresql
            # Files first: they take longest, and PostgreSQL's tables are locked from the moment they are dropped.
            with _files_loaded(archive), empty_database():
                load_tables(archive, manifest)
                migrate_to_latest()
                key = museum_id.ensure_key(museum_id.media_key() if has_these_media else "")
                forget_command_failure()
                if overwrite:
                    renew_revision()  # A running site must forget the museum that was here.
                    enqueue(CHECK_JOB)
            museum_id.write_media_key(key)
            forget_damage()
            if SECRET_FILE in archive.namelist():
                store_secret(settings.HOME, archive.read(SECRET_FILE).decode())
    return manifest


def _database_is_in_use() -> bool:
    try:
        for table in set(_TABLES_IN_USE) & set(table_names()):
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
                if cursor.fetchone():
                    return True
    except DatabaseError as error:
        if is_damage(error):
            return True
        raise
    return False


def _has_these_media(archive: ZipFile, manifest: Manifest) -> bool:
    """Whether the archive is of the museum whose media are here."""
    if manifest.museum and (in_media := museum_id.media_key()):
        return manifest.museum == in_media
    return museum_id.mostly_overlap(originals_in(archive), files.stored_originals())


@contextmanager
def _new_sqlite() -> Iterator[None]:
    """Built in another file, which then takes the place of the museum's."""
    live = connection.settings_dict["NAME"]
    with TemporaryDirectory(prefix=expiry.RESTORE_FOLDER_PREFIX, dir=settings.HOME) as folder:
        connection.close()
        built = connection.settings_dict["NAME"] = Path(folder) / "museum.sqlite3"
        try:
            with connection.cursor() as cursor:  # Nothing depends on this file until it is whole.
                cursor.execute("PRAGMA journal_mode=MEMORY")
                cursor.execute("PRAGMA synchronous=OFF")
                cursor.execute("PRAGMA cache_size=-200000")
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = live
        _replace_sqlite_file(built, Path(live))


def _replace_sqlite_file(built: Path, live: Path) -> None:
    """SQLite copies it over, which is safe under a running `serve`. A file that it cannot open is replaced."""
    try:
        with closing(sqlite3.connect(built)) as source, closing(sqlite3.connect(live, timeout=60)) as target:
            source.backup(target)
            target.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.DatabaseError as error:
        if not (is_damage(error) or error.sqlite_errorcode & 0xFF in _UNWRITABLE):
            raise
        with built.open("rb") as file:
            os.fsync(file.fileno())
        for companion in ("wal", "shm", "journal"):
            live.with_name(f"{live.name}-{companion}").unlink(missing_ok=True)
        built.replace(live)


@contextmanager
def _new_postgresql() -> Iterator[None]:
    """The museum's tables are dropped and built again in one transaction."""
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with transaction.atomic(), connection.cursor() as cursor:
        if old := [table for table in connection.introspection.table_names() if table.startswith(ours)]:
            cursor.execute(f"DROP TABLE {', '.join(map(connection.ops.quote_name, old))} CASCADE")
        yield
        cursor.execute(f"ANALYZE {', '.join(tables.tables_of(apps))}")


@contextmanager
def _files_loaded(archive: ZipFile) -> Iterator[None]:
    """Files are named for their content, so these take nothing away from a museum that is being replaced."""
    added = []
    for member in stored_files(archive):
        name = member.filename.removeprefix(FILES)
        if not default_storage.exists(name):
            added.append(name)
        elif not name.startswith(files.RENDITIONS) and _is_intact(name, member.CRC):
            continue
        with archive.open(member) as content:
            files.write(name, content, durable=not name.startswith(files.RENDITIONS))
    try:
        yield
    except BadArchive:
        for name in added:
            default_storage.delete(name)
        raise


def _is_intact(name: str, checksum: int) -> bool:
    with default_storage.open(name) as file:
        if digest := files.digest_in(name):  # The archive's own may be the damaged one.
            return digest_of(file) == digest
        return checksum == zlib.crc32(file.read())


def load_tables(archive: ZipFile, manifest: Manifest) -> None:
    models = _build_schema(manifest)
    # PostgreSQL would check a foreign key that a migration has just added at each row. This defers it again.
    connection.check_constraints()
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            for name, model in models.items():
                _load_table(archive, manifest, name, model)
            connection.check_constraints()
    except (DataError, IntegrityError, ProgrammingError, IndexError, RecursionError, TypeError, ValueError) as error:
        raise BadArchive(f"Its rows cannot be loaded: {' '.join(str(error).split())[:300]!r}.") from error


def _build_schema(manifest: Manifest) -> dict[str, type[Model]]:
    """The tables as they were when the archive was made."""
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    wanted = set(manifest.migrations)
    plan = [step for step in executor.migration_plan(latest) if (step[0].app_label, step[0].name) in wanted]
    models = tables.tables_of(executor.migrate(latest, plan).apps)
    built = {name: sorted(tables.columns_of(model)) for name, model in models.items()}
    if built != {name: sorted(table.columns) for name, table in manifest.tables.items()}:
        raise BadArchive("Its tables are not those that its migrations make.")
    return models


def _load_table(archive: ZipFile, manifest: Manifest, name: str, model: type[Model]) -> None:
    table, loaded = manifest.tables[name], 0
    with connection.cursor() as cursor:  # A migration may have put rows there.
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    with archive.open(member_of(name)) as member:
        while line := member.readline(LONGEST_LINE_BYTES):
            rows = json.loads(line)
            tables.write_rows(model, table.columns, rows)
            loaded += len(rows)
    if loaded != table.rows:
        raise BadArchive(f"It is damaged: {name} has {loaded} rows and should have {table.rows}.")
    if table.last_id:
        tables.set_last_id(model, table.last_id)


def migrate_to_latest() -> None:
    def after_each(action: str, *details: object) -> None:
        # They share one transaction, and PostgreSQL alters no table whose changed rows still await their checks.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, after_each)
    executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", verbosity=0, interactive=False)  # For its signals, which add new permissions.
