"""The archive's format, and checking that a file is a sound one.

Format 1 is a zip file of:

    tables/TABLE.jsonl     each line a JSON list of rows, in the portable values of `tables.py`
    files/NAME             everything in Django's storage, but for the daily copies and the images of deleted pictures
    damaged/NAME           originals that no longer match their name; never restored
    secret-key             unless the environment supplied it
    enfilade-backup.json   the manifest

A daily copy of the database is such an archive with only the tables and the manifest.

The manifest names the migrations that shaped the tables. A later release builds that schema, loads the rows and
migrates forward, so a change to a model never changes the format.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, ValidationError

from enfilade.storage.home import SECRET_FILE
from enfilade.storage.schema import Migration, known_migrations
from museum.images import files

FORMAT = 1
MANIFEST = "enfilade-backup.json"
FILES = "files/"
DAMAGED = "damaged/"
MAX_MANIFEST_BYTES = 2**20


class BadArchive(Exception):
    pass


class Table(BaseModel):
    columns: list[str]
    rows: int
    # So that a deleted painting's address never comes to mean another.
    last_id: int | None


class Versioned(BaseModel):
    """All that a manifest of a later format is sure to have."""

    format: int


class Manifest(Versioned):
    release: str
    made_at: str
    migrations: list[Migration]
    tables: dict[str, Table]
    files: int
    # The key that its database shares with its media, if it has one.
    museum: str = ""
    # How many originals it should hold and does not. The first release did not count them.
    lacking: int | None = None

    def summary(self) -> str:
        rows = {name.partition("_")[2]: table.rows for name, table in self.tables.items()}
        counts = {f"{model.title()}s": rows[model] for model in ("painting", "visitor", "rating") if model in rows}
        if self.files:
            counts["Files"] = self.files
        return " ".join(f"{noun}: {count:,}." for noun, count in counts.items())


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def stored_files(archive: ZipFile) -> list[ZipInfo]:
    return [member for member in archive.infolist() if member.filename.startswith(FILES) and not member.is_dir()]


def originals_in(archive: ZipFile) -> set[str]:
    names = (member.filename.removeprefix(FILES) for member in stored_files(archive))
    return {name for name in names if name.startswith(f"{files.ORIGINALS}/")}


class Contents(NamedTuple):
    """What decides whether an archive may be pruned or written over."""

    originals: set[str]
    is_complete: bool
    museum: str = ""

    def belongs_to(self, museum: str) -> bool:
        """An archive from before there were keys is known by its originals."""
        return self.museum == museum if self.museum else self.originals <= files.stored_originals()


def contents_of(path: Path) -> Contents:
    """Reads only the manifest and the list of files. A file that is no archive holds nothing."""
    try:
        with _errors_as_bad_archive(), ZipFile(path) as archive:
            manifest, originals = Manifest.model_validate_json(_manifest_text(archive)), originals_in(archive)
            if manifest.lacking is None:
                return Contents(originals, len(originals) >= manifest.tables["museum_picture"].rows)
            return Contents(originals, not manifest.lacking, manifest.museum)
    except BadArchive:
        return Contents(set(), False)


@contextmanager
def checked_archive(file: Path | IO[bytes], room: int) -> Iterator[tuple[ZipFile, Manifest]]:
    """Open it, having read every byte once. `room` is how many bytes it may unpack to."""
    with _errors_as_bad_archive():
        archive = ZipFile(file)
    with archive:
        with _errors_as_bad_archive():
            manifest = _manifest(archive)
            _check_members(archive, manifest, room)
            if damaged := archive.testzip():
                raise BadArchive(f"It is damaged: {damaged!r} fails its checksum.")
        yield archive, manifest


@contextmanager
def _errors_as_bad_archive() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise BadArchive("It is damaged: its manifest cannot be read.") from error
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise BadArchive(f"It is damaged, cut short or not a backup ({error}).") from error
    except OSError as error:
        raise BadArchive(f"It cannot be read: {error.strerror}.") from error


def _manifest_text(archive: ZipFile) -> bytes:
    if MANIFEST not in archive.namelist():
        raise BadArchive("It is cut short, or not a backup made by Enfilade.")
    with archive.open(MANIFEST) as file:
        return file.read(MAX_MANIFEST_BYTES)


def _manifest(archive: ZipFile) -> Manifest:
    text = _manifest_text(archive)
    later = BadArchive("A later release of Enfilade made it. Install that release, then restore it.")
    if Versioned.model_validate_json(text).format > FORMAT:
        raise later
    manifest = Manifest.model_validate_json(text)
    if set(manifest.migrations) - known_migrations():
        raise later
    return manifest


def _check_members(archive: ZipFile, manifest: Manifest, room: int) -> None:
    for name in archive.namelist():
        if not _is_safe_path(name):
            raise BadArchive(f"It is unsafe: {name!r} would be written outside the museum.")
    tables = {member_of(table) for table in manifest.tables}
    if not tables <= set(archive.namelist()) or len(stored_files(archive)) != manifest.files:
        raise BadArchive("It is damaged: it does not hold what its manifest lists.")
    if SECRET_FILE in archive.namelist() and not 0 < archive.getinfo(SECRET_FILE).file_size <= MAX_MANIFEST_BYTES:
        raise BadArchive("It is damaged: its secret key cannot be one.")
    needed = sum(member.file_size for member in archive.infolist())
    if needed > room:
        raise BadArchive(f"It unpacks to {needed // 2**20:,} MB, and the disk has {room // 2**20:,} MB free.")


def _is_safe_path(name: str) -> bool:
    """Read as a Windows path, which has every way of leaving a folder that the others have."""
    path = PureWindowsPath(name.removeprefix(FILES))
    return not path.anchor and ".." not in path.parts
