"""Writing an archive of a running museum, as a stream."""

import json
import os
import time
from collections.abc import Generator, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from enfilade.backups import tables
from enfilade.backups.archive import FILES, FORMAT, MANIFEST, Manifest, Table, member_of
from enfilade.home import SECRET_FILE
from museum.images import files
from museum.models import Picture

CHUNK_BYTES = 2**20


class _Outlet:
    """Where the zip file's bytes wait to be handed on."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: bytes) -> int:
        self.waiting += data
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        taken, self.waiting = bytes(self.waiting), bytearray()
        return taken


class Backup:
    """Iterate over it for the archive's bytes. Then `summary` says what it holds."""

    def __init__(self) -> None:
        self.manifest = Manifest(
            format=FORMAT,
            release=version("enfilade"),
            made_at=timezone.now().isoformat(timespec="seconds"),
            migrations=[],
            tables={},
            files=0,
        )
        self.lost_originals: set[str] = set()

    def __iter__(self) -> Generator[bytes, None, None]:
        outlet = _Outlet()
        with ZipFile(outlet, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            # Tables first: a file is stored before the row that names it, so none of theirs is missed.
            for steps in (self._add_tables(archive), self._add_files(archive)):
                for _ in steps:
                    if len(outlet.waiting) >= CHUNK_BYTES:
                        yield outlet.take()
            if not settings.GIVEN_SECRET_KEY:
                archive.writestr(SECRET_FILE, str(settings.SECRET_KEY))
            archive.writestr(MANIFEST, self.manifest.model_dump_json(indent=1))
        yield outlet.take()

    def summary(self) -> str:
        if not self.lost_originals:
            return self.manifest.summary()
        return (
            f"{self.manifest.summary()} Original images that were missing from storage: "
            f"{len(self.lost_originals)}, such as {min(self.lost_originals)}."
        )

    def save(self, path: Path) -> None:
        """The file appears whole or not at all, and only its owner can read it."""
        partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
        try:
            partial.touch(0o600)
            with partial.open("wb") as file:
                file.writelines(self)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def _add_tables(self, archive: ZipFile) -> Iterator[None]:
        with tables.snapshot() as database, database.cursor() as cursor:
            cursor.execute(f"SELECT app, name FROM {MigrationRecorder.Migration._meta.db_table} ORDER BY id")
            self.manifest.migrations = cursor.fetchall()
            cursor.execute(f"SELECT original FROM {Picture._meta.db_table}")
            self.lost_originals = {name for (name,) in cursor.fetchall()}
            for name, model in tables.tables_of(apps).items():
                table = Table(columns=list(tables.columns_of(model)), rows=0, last_id=tables.last_id(database, model))
                self.manifest.tables[name] = table
                with archive.open(member_of(name), "w", force_zip64=True) as member:
                    for rows in tables.read_rows(database, model):
                        member.write(f"{json.dumps(rows, separators=(',', ':'))}\n".encode())
                        table.rows += len(rows)
                        yield

    def _add_files(self, archive: ZipFile) -> Iterator[None]:
        for name in (name for folder in sorted(files.listing("")[0]) for name in files.walk(folder)):
            try:
                file: IO[bytes] = default_storage.open(name)
            except FileNotFoundError:  # An old model, say, retired since it was listed.
                continue
            # Stored as they are: images do not compress.
            with file, archive.open(ZipInfo(FILES + name, time.localtime()[:6]), "w", force_zip64=True) as member:
                while chunk := file.read(CHUNK_BYTES):
                    member.write(chunk)
                    yield
            self.manifest.files += 1
            self.lost_originals.discard(name)


def suggested_name() -> str:
    return f"enfilade-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
