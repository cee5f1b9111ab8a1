"""Ageing, damaging, copying and removing a museum's files."""

import os
import sqlite3
from contextlib import closing


def age_files(folder, by):
    for path in folder.rglob("*"):
        then = path.stat().st_mtime - by.total_seconds()
        os.utime(path, (then, then))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def remove_database(home):
    for path in home.glob("museum.sqlite3*"):
        path.unlink()


def copy_database(source, target):
    """Replace `target` with a copy that includes what is still in the write-ahead log."""
    for path in target.parent.glob(f"{target.name}*"):
        path.unlink()
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


def damage_page_of(database, name):
    """Overwrite the first page of one table or index."""
    with closing(sqlite3.connect(database, timeout=60)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    overwrite(database, (page - 1) * size, b"\xff" * size)
