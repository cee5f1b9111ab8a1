"""Where pictures are kept in Django's storage. A file there is whole or absent, even after a kill."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage, default_storage

ORIGINALS = "originals"
# Everything in here can be made again from the originals.
RENDITIONS = "renditions"
# Ends the name of a file while it is being written.
UNFINISHED = ".part"


def original_name(digest: str, suffix: str) -> str:
    return f"{ORIGINALS}/{digest[:2]}/{digest}{suffix}"


def digest_in(name: str) -> str:
    """Of the picture whose original or rendition has this name. Empty for any other file."""
    found = re.match(rf"(?:{ORIGINALS}|{RENDITIONS})/../([0-9a-f]{{64}})", name)
    return found[1] if found else ""


def stored_originals() -> set[str]:
    return {name for name in walk(ORIGINALS) if not name.endswith(UNFINISHED)}


def renditions_folder(digest: str) -> str:
    return f"{RENDITIONS}/{digest[:2]}/{digest}"


def read(name: str) -> bytes:
    """Empty if the file is missing."""
    try:
        with default_storage.open(name) as file:
            return bytes(file.read())
    except FileNotFoundError:
        return b""


def write(name: str, content: IO[bytes], *, durable: bool = False) -> None:
    """Store a file, in place of any there is. One that is `durable` is on the disk when this returns."""
    if not isinstance(default_storage, FileSystemStorage):
        default_storage.delete(name)
    _save(name, content, durable=durable)


def keep(name: str, content: IO[bytes]) -> None:
    """Store an original, unless it is there already."""
    if not default_storage.exists(name):
        _save(name, content, durable=True)


def _save(name: str, content: IO[bytes], *, durable: bool) -> None:
    content.seek(0)
    if isinstance(default_storage, FileSystemStorage):
        _write_to_disk(name, content, durable=durable)
    elif (saved := default_storage.save(name, File(content))) != name:
        # Another process stored the same file first.
        default_storage.delete(saved)


def _write_to_disk(name: str, content: IO[bytes], *, durable: bool) -> None:
    """Django's storage writes in place, so a kill would leave half a file under the final name."""
    path = Path(default_storage.path(name))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}{UNFINISHED}")
    try:
        with partial.open("wb") as file:
            shutil.copyfileobj(content, file, 1 << 20)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def listing(folder: str, storage: Storage = default_storage) -> tuple[list[str], list[str]]:
    """The names of the folders and of the files in a folder."""
    try:
        return storage.listdir(folder)
    except FileNotFoundError:
        return [], []


def names_in(folder: str, storage: Storage = default_storage) -> list[str]:
    return [f"{folder}/{name}" for name in listing(folder, storage)[1]]


def walk(folder: str) -> Iterator[str]:
    folders, names = listing(folder)
    yield from (f"{folder}/{name}" for name in names)
    for inner in folders:
        yield from walk(f"{folder}/{inner}")


def remove_folder(folder: str) -> None:
    folders, names = listing(folder)
    for inner in folders:
        remove_folder(f"{folder}/{inner}")
    for name in names:
        default_storage.delete(f"{folder}/{name}")
    # Someone may have just written into it.
    with suppress(OSError):
        default_storage.delete(folder)
