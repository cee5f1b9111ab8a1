"""Writing an archive of a running museum, as a stream."""

import glob
import io
import json
import os
import time
from collections.abc import Generator, Iterator
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet
from django.utils import timezone

from enfilade.backups import tables
from enfilade.backups.archive import DAMAGED, FILES, FORMAT, MANIFEST, Contents, Manifest, Table, contents_of, member_of
from enfilade.backups.expiry import COPIES, timestamp
from enfilade.storage.home import SECRET_FILE
from museum.images import files
from museum.images.intake import digest_of
from museum.images.originals import describe_missing, needed_pictures
from museum.models import DeletedPicture, MuseumKey, Picture

CHUNK_BYTES = 2**20


class WouldLoseBackup(Exception):
    """The archive that has this name holds what the new one does not. The message gives the reason."""


class _Buffer(io.RawIOBase):
    """Collects what ZipFile writes, until it is taken to be streamed."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = bytes(self.waiting), bytearray()
        return taken


class Backup:
    """Iterate over it for the archive's bytes. Then `summary` says what it holds."""

    def __init__(self, *, database_only: bool = False) -> None:
        self.database_only = database_only
        self.manifest = Manifest(
            format=FORMAT,
            release=version("enfilade"),
            made_at=timezone.now().isoformat(timespec="seconds"),
            migrations=[],
            tables={},
            files=0,
        )
        self.lost_originals: set[str] = set()
        self._deleted_digests: set[str] = set()

    def __iter__(self) -> Generator[bytes, None, None]:
        buffer = _Buffer()
        with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            # Tables first: a file is stored before the row that names it, so none of theirs is missed.
            for _ in chain(self._add_tables(archive), () if self.database_only else self._add_files(archive)):
                if len(buffer.waiting) >= CHUNK_BYTES:
                    yield buffer.take()
            self.manifest.lacking = len(self.lost_originals)
            if not (settings.GIVEN_SECRET_KEY or self.database_only):
                archive.writestr(SECRET_FILE, str(settings.SECRET_KEY))
            archive.writestr(MANIFEST, self.manifest.model_dump_json(indent=1))
        yield buffer.take()

    def summary(self) -> str:
        if not self.lost_originals:
            return self.manifest.summary()
        return f"{self.manifest.summary()} {describe_missing(self.lost_originals)}"

    def save(self, path: Path) -> None:
        """The file appears whole or not at all, and only its owner can read it."""
        partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
        for abandoned in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
            abandoned.unlink(missing_ok=True)
        try:
            partial.touch(0o600)
            with partial.open("wb") as file:
                file.writelines(self)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                self._require_no_worse_than(contents_of(path))
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def save_in(self, folder: Path) -> Path:
        """Under a name that says when it was made, and whether it is incomplete."""
        path = folder / suggested_name()
        while any(folder.glob(f"{path.stem}*")):
            time.sleep(1)
            path = folder / suggested_name()
        self.save(path)
        return path.replace(path.with_stem(f"{path.stem}-incomplete")) if self.lost_originals else path

    def _require_no_worse_than(self, contents: Contents) -> None:
        if self.lost_originals and (contents.is_complete or contents.originals & self.lost_originals):
            raise WouldLoseBackup(f"the new backup is incomplete. {describe_missing(self.lost_originals)}")
        if not contents.belongs_to(self.manifest.museum):
            raise WouldLoseBackup(f"it holds another museum, and not the one in {settings.HOME}.")

    def _add_tables(self, archive: ZipFile) -> Iterator[None]:
        with tables.snapshot() as database:
            self.manifest.migrations = _rows(
                database, MigrationRecorder.Migration.objects.order_by("pk"), "app", "name"
            )
            self.manifest.museum = min(_values(database, MuseumKey.objects.all(), "key"), default="")
            self.lost_originals = _values(database, needed_pictures(), "original")
            deleted = DeletedPicture.objects.exclude(digest__in=Picture.objects.values("digest"))
            self._deleted_digests = _values(database, deleted, "digest")
            for name, model in tables.tables_of(apps).items():
                table = Table(columns=list(tables.columns_of(model)), rows=0, last_id=tables.last_id(database, model))
                self.manifest.tables[name] = table
                with archive.open(member_of(name), "w", force_zip64=True) as member:
                    for rows in tables.read_rows(database, model):
                        member.write(f"{json.dumps(rows, separators=(',', ':'))}\n".encode())
                        table.rows += len(rows)
                        yield

    def _add_files(self, archive: ZipFile) -> Iterator[None]:
        for name in chain.from_iterable(map(files.walk, sorted(set(files.listing("")[0]) - {COPIES}))):
            if files.digest_in(name) in self._deleted_digests:
                continue
            try:
                file: IO[bytes] = default_storage.open(name)
            except FileNotFoundError:  # An old model, say, retired since it was listed.
                continue
            with file:
                is_damaged = name in self.lost_originals and digest_of(file) != files.digest_in(name)
                yield from _add_file(archive, (DAMAGED if is_damaged else FILES) + name, file)
            if not is_damaged:
                self.manifest.files += 1
                self.lost_originals.discard(name)


def _add_file(archive: ZipFile, name: str, file: IO[bytes]) -> Iterator[None]:
    """Stored as it is: images do not compress."""
    file.seek(0)
    with archive.open(ZipInfo(name, time.localtime()[:6]), "w", force_zip64=True) as member:
        while chunk := file.read(CHUNK_BYTES):
            member.write(chunk)
            yield


def _rows(snapshot: BaseDatabaseWrapper, query: QuerySet[Any], *fields: str) -> list[Any]:
    """The snapshot has no alias, so `QuerySet.using` cannot reach it."""
    with snapshot.cursor() as cursor:
        cursor.execute(*query.values_list(*fields).query.sql_with_params())
        return list(cursor.fetchall())


def _values(snapshot: BaseDatabaseWrapper, query: QuerySet[Any], field: str) -> set[str]:
    return {value for (value,) in _rows(snapshot, query, field)}


def suggested_name() -> str:
    return f"enfilade-{timestamp()}.zip"
