"""Static files under names that change with their content, compressed once, ahead of time."""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"
# A viewer that django-ninja ships and the site does not use.
_UNUSED = ["redoc.*"]


class QuickCompressor(Compressor):  # type: ignore[misc]
    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        # The default level would hold the first start back for a quarter of a minute.
        compressed: bytes = brotli.compress(data, quality=6)
        return compressed


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Until the files have been collected, as in tests, each keeps its plain name."""

    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name

    def create_compressor(self, **options: Any) -> Compressor:
        return QuickCompressor(**options)


def collect_static_files() -> None:
    """Bring STATIC_ROOT up to date, which takes a few milliseconds when it already is."""
    root = Path(settings.STATIC_ROOT)
    # Holds the digest of the files that were last collected.
    record = root.with_name("static.stamp")
    digest = hashlib.sha256("\n".join(sorted(_sources())).encode()).hexdigest()
    with FileLock(root.with_name("static.lock")):
        if root.is_dir() and record.exists() and record.read_bytes() == digest.encode():
            return
        record.unlink(missing_ok=True)
        shutil.rmtree(root, ignore_errors=True)
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
        record.write_text(digest)


def _sources() -> Iterator[str]:
    for finder in get_finders():
        for name, storage in finder.list(_UNUSED):
            status = Path(storage.path(name)).stat()
            yield f"{name} {status.st_size} {status.st_mtime_ns}"
