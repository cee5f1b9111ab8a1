"""A file that holds some disk space back, because SQLite cannot even be opened on a full disk."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings

LEAST_FREE_BYTES = 50 * 2**20
# Given up a part at a time, since whatever filled the disk will take what a start leaves over.
ONE_START_BYTES = 256 * 2**10
SPARE_BYTES = 8 * ONE_START_BYTES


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
