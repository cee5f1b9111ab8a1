"""Filling an empty database from an archive: first as its release had it, then migrated to this one."""

import json
from zipfile import ZipFile

from django.core.management import call_command
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from enfilade.backups import tables
from enfilade.backups.archive import BadArchive, Manifest, member_of

LONGEST_LINE_BYTES = 256 * 2**20


def load_tables(archive: ZipFile, manifest: Manifest) -> None:
    models = _build_schema(manifest)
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
