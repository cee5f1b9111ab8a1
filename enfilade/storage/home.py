"""The folder that holds everything a museum stores, its secret key, and some disk space that it holds back."""

import os
import secrets
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

from django.conf import settings
from filelock import FileLock

SECRET_FILE = "secret-key"
LEAST_FREE_BYTES = 50 * 2**20
# Given up a part at a time, since whatever filled the disk will take what a start leaves over.
ONE_START_BYTES = 256 * 2**10
SPARE_BYTES = 8 * ONE_START_BYTES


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


def _spare_file() -> Path:
    return Path(settings.HOME) / "reserve"


def release_spare_space_if_full() -> None:
    """It finds out by writing, because a quota does not show in the free space."""
    try:
        with TemporaryFile(dir=settings.HOME) as trial:
            trial.write(bytes(ONE_START_BYTES))
    except OSError:
        with suppress(OSError):
            os.truncate(_spare_file(), max(_spare_file().stat().st_size - ONE_START_BYTES, 0))


def refill_spare_space() -> None:
    with suppress(OSError):
        if shutil.disk_usage(settings.HOME).free >= LEAST_FREE_BYTES:
            with _spare_file().open("ab") as file:  # Random, so that no file system compresses it away.
                file.write(os.urandom(max(SPARE_BYTES - file.tell(), 0)))
