"""The folder that holds everything a museum stores."""

import os
import secrets
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

from filelock import FileLock

SECRET_FILE = "secret-key"


def make_home(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def stored_secret(home: Path) -> str:
    """A new one is made if its file is missing or empty."""
    if not _read_secret(home):
        make_home(home)
        with FileLock(home / f"{SECRET_FILE}.lock"):
            if not _read_secret(home):
                store_secret(home, secrets.token_urlsafe(50))
    return _read_secret(home)


def _read_secret(home: Path) -> str:
    path = home / SECRET_FILE
    return path.read_text().strip() if path.exists() else ""


def store_secret(home: Path, secret: str) -> None:
    """Readable by its owner only, and never half written."""
    with NamedTemporaryFile("w", dir=home, delete=False) as file:
        file.write(secret)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(home / SECRET_FILE)
    stored_secret.cache_clear()
