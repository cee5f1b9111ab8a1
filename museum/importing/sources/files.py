"""Where an import's files are kept: folders, zips and uploads. No name can lead outside them."""

import os
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO

from django.utils.translation import gettext as _

from museum.images import IMAGE_SUFFIXES, MAX_BYTES
from museum.images.files import ORIGINALS
from museum.importing.records import ImageUnavailable, ImportRefused, LazyImage
from museum.importing.tables import TABLE_SUFFIXES
from museum.importing.tables.encodings import DOS_PAGES, OF_ZIPS, Encoding, decode

MAX_FILES = 200_000
MAX_UNPACKED_BYTES = 50_000_000_000
# Images hardly shrink in a zip. Small files are exempt, since a plain table or bitmap can shrink a lot.
MAX_SHRINKAGE = 100
ALWAYS_UNPACKED_BYTES = 200_000_000
# What operating systems and network drives leave in a folder: thumbnails, settings and deleted files.
_CLUTTER = {
    *("__macosx", "icon\r", "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "recycler", "lost+found"),
    *("system volume information", "network trash folder", "temporary items"),
    *("@eadir", "@tmp", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", "@__thumb", "~snapshot"),
}

File = Path | LazyImage
READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, ImageUnavailable)


def name_key(name: str) -> str:
    """A file's name for comparing: Windows and macOS ignore letter case, and macOS spells accents its own way."""
    return unicodedata.normalize("NFC", name).casefold()


def image_key(name: str) -> str:
    """What an image's name is compared by: all of an address, or the last part of a path."""
    return name if "://" in name else name_key(re.split(r"[/\\]", name)[-1])


def is_image_name(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in IMAGE_SUFFIXES


def natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def _is_system_file(name: str) -> bool:
    return any(part.startswith((".", "~$")) or part.lower() in _CLUTTER for part in name.split("/"))


class FileSource(ABC):
    """A tree of files."""

    @abstractmethod
    def get(self, name: str) -> File | None:
        """The file at this relative path, in any letter case."""

    @property
    @abstractmethod
    def names(self) -> list[str]:
        """Every file's relative path."""

    @abstractmethod
    def open(self, name: str) -> IO[bytes]:
        """One of `names`. Opening and reading it may raise any of READ_ERRORS."""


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
            raise outside(name)
        return path if path.is_file() else None

    @cached_property
    def names(self) -> list[str]:
        names: list[str] = []
        for folder, inner, files in os.walk(self.root):
            inner[:] = [name for name in inner if not _is_system_file(name)]
            # All else in a museum's own media folder is made from its originals.
            if "museum-id" in files and ORIGINALS in inner:
                inner[:] = [ORIGINALS]
                continue
            above = Path(folder).relative_to(self.root)
            names.extend((above / name).as_posix() for name in files if not _is_system_file(name))
            if len(names) > MAX_FILES:
                raise _too_many(self.root.name)
        return names

    def open(self, name: str) -> IO[bytes]:
        if not (path := self.get(name)):
            raise ImageUnavailable(_("“%(name)s” is not an ordinary file.") % {"name": name})
        return path.open("rb")

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = {name_key(entry.name): entry.name for entry in folder.iterdir()}
            except OSError:
                self._listings[folder] = {}
        return self._listings[folder]


class PackedFiles(FileSource):
    """Uploads and the contents of zips, which are copied out only when they are needed."""

    def __init__(self, chosen_encoding: str = "") -> None:
        self._chosen_encoding = chosen_encoding
        # Of the names in a zip that does not say what theirs is.
        self.encoding = Encoding("utf-8")
        self._openers: dict[str, Callable[[], IO[bytes]]] = {}
        self._files: dict[str, LazyImage] = {}
        self._spelling: dict[str, str] = {}

    def get(self, name: str) -> LazyImage | None:
        return self._files.get(name) or self._files.get(self._spelling.get(name_key(name), ""))

    @property
    def names(self) -> list[str]:
        return list(self._files)

    def open(self, name: str) -> IO[bytes]:
        return self._openers[name]()

    def add(self, name: str, identity: str, opener: Callable[[], IO[bytes]]) -> None:
        if not _is_system_file(name):
            self._files[name] = LazyImage(identity, partial(_copy_out, name, opener), local=True)
            self._spelling[name_key(name)], self._openers[name] = name, opener

    def add_zip(self, name: str, file: IO[bytes]) -> None:
        try:
            archive = zipfile.ZipFile(file)
            if (encoding := _encoding_of_names(archive, name, self._chosen_encoding)).legacy:
                self.encoding = encoding
            archive = zipfile.ZipFile(file, metadata_encoding=encoding.codec)
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
            raise ImportRefused(_("%(name)s is damaged, or is not a zip. Make it again.") % {"name": name}) from error
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_zip(name, members, file.seek(0, os.SEEK_END))
        for member in members:
            self.add(_member_name(member), f"zip:{member.CRC}:{member.file_size}", partial(archive.open, member))


def _encoding_of_names(archive: zipfile.ZipFile, name: str, chosen: str) -> Encoding:
    """Windows writes names in the computer's DOS code page, and macOS in UTF-8, and neither says which."""
    unmarked = (member.orig_filename for member in archive.infolist() if not member.flag_bits & 0x800)
    names = "\n".join(each for each in unmarked if not each.isascii()).encode("cp437")
    has_table = any(PurePosixPath(each).suffix.lower() in TABLE_SUFFIXES for each in archive.namelist())
    guessed = decode(names, name, among=OF_ZIPS)[1]
    # A curator's one choice may be about the table instead.
    return (
        decode(names, name, chosen)[1]
        if guessed.legacy and chosen and (chosen in DOS_PAGES or not has_table)
        else guessed
    )


def _member_name(member: zipfile.ZipInfo) -> str:
    return PurePosixPath(member.filename.replace("\\", "/")).as_posix()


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


def outside(name: str) -> ImageUnavailable:
    return ImageUnavailable(
        _("The image “%(name)s” lies outside the folder being imported. Move it inside.") % {"name": name}
    )
