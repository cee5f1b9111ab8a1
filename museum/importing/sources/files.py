"""Where an import's files are kept: folders, zips and uploads. No name can lead outside them."""

import os
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote

from django.utils.translation import gettext as _

from museum.images import IMAGE_SUFFIXES, MAX_BYTES
from museum.importing.records import ImageUnavailable, ImportRefused, LazyImage

MAX_FILES = 200_000
MAX_UNPACKED_BYTES = 50_000_000_000
# Images hardly shrink in a zip. Small files are exempt, since a plain table or bitmap can shrink a lot.
MAX_SHRINKAGE = 100
ALWAYS_UNPACKED_BYTES = 200_000_000

File = Path | LazyImage


def name_key(name: str) -> str:
    """A file's name for comparing: Windows and macOS ignore letter case, and macOS spells accents its own way."""
    return unicodedata.normalize("NFC", name).casefold()


def image_key(name: str) -> str:
    """What an image's name is compared by: all of an address, or the last part of a path."""
    return name if "://" in name else name_key(re.split(r"[/\\]", name)[-1])


def is_image_name(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in IMAGE_SUFFIXES


def _is_system_file(name: str) -> bool:
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in name.split("/"))


class FileSource(ABC):
    """A tree of files."""

    @abstractmethod
    def get(self, name: str) -> File | None:
        """The file at this relative path, in any letter case."""

    @property
    @abstractmethod
    def names(self) -> list[str]:
        """Every file's relative path."""


class Folder(FileSource):
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._listings: dict[Path, dict[str, str]] = {}

    def get(self, name: str) -> Path | None:
        path = self.root / name
        if not os.path.lexists(path):
            path = self.root
            for part in name.split("/"):
                if not (spelt := self._listing(path).get(name_key(part))):
                    return None
                path /= spelt
        path = Path(os.path.realpath(path))
        if not path.is_relative_to(self.root):
            raise _outside(name)
        return path if path.is_file() else None

    @cached_property
    def names(self) -> list[str]:
        names: list[str] = []
        for folder, inner, files in os.walk(self.root):
            inner[:] = [name for name in inner if not _is_system_file(name)]
            above = Path(folder).relative_to(self.root)
            names.extend((above / name).as_posix() for name in files if not _is_system_file(name))
            if len(names) > MAX_FILES:
                raise _too_many(self.root.name)
        return names

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = {name_key(entry.name): entry.name for entry in folder.iterdir()}
            except OSError:
                self._listings[folder] = {}
        return self._listings[folder]


class PackedFiles(FileSource):
    """Uploads and the contents of zips, which are copied out only when they are needed."""

    def __init__(self) -> None:
        self._files: dict[str, LazyImage] = {}
        self._spelling: dict[str, str] = {}

    def get(self, name: str) -> LazyImage | None:
        return self._files.get(name) or self._files.get(self._spelling.get(name_key(name), ""))

    @property
    def names(self) -> list[str]:
        return list(self._files)

    def add(self, name: str, identity: str, opener: Callable[[], IO[bytes]]) -> None:
        if not _is_system_file(name):
            self._files[name] = LazyImage(identity, partial(_copy_out, name, opener), local=True)
            self._spelling[name_key(name)] = name

    def add_zip(self, name: str, file: IO[bytes]) -> None:
        try:
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
            raise ImportRefused(_("%(name)s is damaged, or is not a zip. Make it again.") % {"name": name}) from error
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_zip(name, members, file.seek(0, os.SEEK_END))
        for member in members:
            self.add(_member_name(member), f"zip:{member.CRC}:{member.file_size}", partial(archive.open, member))


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:
        # macOS writes UTF-8 names without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/")).as_posix()


def _check_zip(name: str, members: list[zipfile.ZipInfo], size: int) -> None:
    if len(members) > MAX_FILES:
        raise _too_many(name)
    for member in members:
        path = _member_name(member)
        details = {"name": name, "member": path}
        if re.match(r"/|[A-Za-z]:/", path) or ".." in path.split("/") or stat.S_ISLNK(member.external_attr >> 16):
            raise ImportRefused(_("%(name)s points outside itself, at “%(member)s”. Make it again.") % details)
        if member.flag_bits & 1:
            raise ImportRefused(_("%(name)s is locked with a password. Make it again without one.") % details)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ImportRefused(_("%(name)s uses an unusual compression. Make it again as an ordinary zip.") % details)
        if member.file_size > min(MAX_BYTES, max(ALWAYS_UNPACKED_BYTES, MAX_SHRINKAGE * member.compress_size)):
            raise ImportRefused(_("“%(member)s” in %(name)s is too large once unpacked. Leave it out.") % details)
    unpacked = sum(member.file_size for member in members)
    if unpacked > min(MAX_UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, MAX_SHRINKAGE * size)):
        raise ImportRefused(_("%(name)s is too large once unpacked. Split it into several zips.") % {"name": name})


def _copy_out(name: str, opener: Callable[[], IO[bytes]], folder: Path) -> Path:
    target = folder / re.sub(r"[\x00-\x1f]", "", PurePosixPath(name).name)[-60:]
    try:
        with opener() as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy, 1 << 20)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ImageUnavailable(_("“%(name)s” is damaged in the zip.") % {"name": name}) from error
    return target


def _too_many(name: str) -> ImportRefused:
    return ImportRefused(
        _("%(name)s holds over %(limit)d files. Import it in parts.") % {"name": name, "limit": MAX_FILES}
    )


def _outside(name: str) -> ImageUnavailable:
    return ImageUnavailable(
        _("The image “%(name)s” lies outside the folder being imported. Move it inside.") % {"name": name}
    )


class ImageFinder:
    """Finds the file that a cell names.

    `places` are each a file source and a folder in it. The `given` sources were handed over as this import's
    images, so they are searched all through. A folder that a table merely lies in is not:
    it may hold anybody's photographs.
    """

    def __init__(self, places: Sequence[tuple[FileSource, str]], given: Sequence[FileSource] = ()) -> None:
        self._places, self._given = places, given
        self._used: set[File] = set()

    def find(self, cell: str) -> File:
        name = unquote(cell[7:]) if cell.lower().startswith("file://") else cell
        parts = [part for part in name[:1000].replace("\\", "/").split("/") if part not in ("", ".")]
        if ".." in parts:
            return self._use(self._through_parent(cell, parts))
        # A path from the curator's own computer ends with the path that it has here.
        for start in range(len(parts)):
            for source, folder in self._places:
                if found := source.get(PurePosixPath(folder, *parts[start:]).as_posix()):
                    return self._use(found)
        if parts and (found := self.named(parts[-1], "/".join(parts[-2:-1]))):
            return found
        raise ImageUnavailable(_("The image “%(name)s” was not found among the files.") % {"name": cell[:200]})

    def named(self, name: str, folder: str = "") -> File | None:
        """The one image in the given sources with this name, or with this name before its suffix."""
        matches = self._by_name.get(name_key(name), [])
        if folder and name_key(folder) in self._folders:
            matches = [match for match in matches if name_key(PurePosixPath(match[1]).parent.name) == name_key(folder)]
        if len(matches) > 1:
            raise ImageUnavailable(
                _("Several images are called “%(name)s”. Give the folder and the full name.") % {"name": name}
            )
        found = matches[0][0].get(matches[0][1]) if matches else None
        return self._use(found) if found else None

    def unused(self) -> int:
        """How many of the given images no row has asked for."""
        return max(0, sum(is_image_name(name) for source in self._given for name in source.names) - len(self._used))

    def _use(self, file: File) -> File:
        self._used.add(file)
        return file

    def _through_parent(self, cell: str, parts: list[str]) -> File:
        """A path with ".." is allowed if it ends inside one of the places."""
        for source, folder in self._places:
            path = os.path.normpath("/".join([folder or ".", *parts]))
            starts = [place.root for place, _folder in self._places if isinstance(place, Folder)]
            if isinstance(source, Folder):
                paths = [os.path.relpath(start / path, source.root) for start in starts]
            else:
                paths = [path]
            for inside in paths:
                if ".." not in Path(inside).parts and (found := source.get(Path(inside).as_posix())):
                    return found
        raise _outside(cell[:200])

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[FileSource, str]]]:
        index = defaultdict(list)
        for source in self._given:
            for name in filter(is_image_name, source.names):
                path = PurePosixPath(name_key(name))
                index[path.name].append((source, name))
                index[path.stem].append((source, name))
        return index

    @cached_property
    def _folders(self) -> set[str]:
        return {name_key(PurePosixPath(name).parent.name) for source in self._given for name in source.names}
