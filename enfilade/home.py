"""The folder that holds everything a museum stores."""

import secrets
from functools import cache
from pathlib import Path

from filelock import FileLock


@cache
def stored_secret(home: Path) -> str:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
