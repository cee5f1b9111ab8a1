"""Restoring an archive. The museum changes in one step at the end, or not at all."""

import json
import shutil
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import reduce
from io import BufferedReader
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from enfilade.backups import tables
from enfilade.backups.archive import FILES, BadArchive, Manifest, checked_archive, member_of, stored_files
from enfilade.home import SECRET_FILE, store_secret
from enfilade.schema import museum_lock
from museum.changes import rehang
from museum.images import files

LONGEST_LINE_BYTES = 256 * 2**20
_SIGNS_OF_LIFE = ("museum_painting", "recommender_visitor", "auth_user")


class Occupied(Exception):
    """There is a museum here already."""


def restore(path: Path, *, overwrite: bool = False) -> Manifest:
    room = sys.maxsize if settings.S3_BUCKET else shutil.disk_usage(settings.HOME).free
    with museum_lock("schema"):
        if not overwrite and _is_occupied():
            raise Occupied
        with checked_archive(path, room) as (archive, manifest):
            with _new_sqlite() if connection.vendor == "sqlite" else _new_postgresql():
                _load_tables(archive, manifest)
                call_command("migrate", verbosity=0, interactive=False)
                _load_files(archive)
                if overwrite:
                    rehang()  # A running site must forget the museum that was here.
            if SECRET_FILE in archive.namelist():
                store_secret(settings.HOME, archive.read(SECRET_FILE).decode())
    return manifest


def _is_occupied() -> bool:
    with connection.cursor() as cursor:
        for table in set(_SIGNS_OF_LIFE) & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


@contextmanager
def _new_sqlite() -> Iterator[None]:
    """Built in another file, then copied over by SQLite itself, which is safe under a running `serve`."""
    live = connection.settings_dict["NAME"]
    with TemporaryDirectory(prefix="restoring-", dir=settings.HOME) as folder:
        connection.close()
        connection.settings_dict["NAME"] = Path(folder) / "museum.sqlite3"
        try:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA journal_mode=MEMORY")
                cursor.execute("PRAGMA synchronous=OFF")
                cursor.execute("PRAGMA cache_size=-200000")
            yield
            with connection.wrap_database_errors, closing(sqlite3.connect(live, timeout=60)) as target:
                connection.connection.backup(target)
        finally:
            connection.close()
            connection.settings_dict["NAME"] = live


@contextmanager
def _new_postgresql() -> Iterator[None]:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with transaction.atomic(), connection.cursor() as cursor:
        if old := [table for table in connection.introspection.table_names() if table.startswith(ours)]:
            cursor.execute(f"DROP TABLE {', '.join(map(connection.ops.quote_name, old))} CASCADE")
        yield
        cursor.execute(f"ANALYZE {', '.join(tables.tables_of(apps))}")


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


def _load_tables(archive: ZipFile, manifest: Manifest) -> None:
    models = _build_schema(manifest)
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            with tables.without_indexes(models):
                for name, model in models.items():
                    _load_table(archive, manifest, name, model)
            connection.check_constraints()
    except (DataError, IntegrityError, ProgrammingError, IndexError, RecursionError, TypeError, ValueError) as error:
        raise BadArchive(f"Its rows cannot be loaded: {' '.join(str(error).split())[:300]!r}.") from error


def _load_table(archive: ZipFile, manifest: Manifest, name: str, model: type[Model]) -> None:
    table, loaded = manifest.tables[name], 0
    with connection.cursor() as cursor:  # A migration may have put rows there.
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    with BufferedReader(archive.open(member_of(name)), 2**20) as member:  # type: ignore[type-var]
        while line := member.readline(LONGEST_LINE_BYTES):
            rows = json.loads(line)
            tables.write_rows(model, table.columns, rows)
            loaded += len(rows)
    if loaded != table.rows:
        raise BadArchive(f"It is damaged: {name} has {loaded} rows and should have {table.rows}.")
    if table.last_id:
        tables.set_last_id(model, table.last_id)


def _load_files(archive: ZipFile) -> None:
    """Files are named for their content, so these take nothing away from a museum that is being replaced."""
    for member in stored_files(archive):
        name = member.filename.removeprefix(FILES)
        with archive.open(member) as content:
            if name.startswith(files.RENDITIONS) or _is_damaged(name, member.CRC):
                files.write(name, content)
            else:
                files.keep(name, content)


def _is_damaged(name: str, checksum: int) -> bool:
    if not default_storage.exists(name):
        return False
    with default_storage.open(name) as file:
        return checksum != reduce(lambda so_far, chunk: zlib.crc32(chunk, so_far), file.chunks(), 0)
