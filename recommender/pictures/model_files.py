"""The image model's files on this machine: fetched, checked, and prepared for running."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock
from huggingface_hub import constants as hub_settings

from museum.jobs import JobError, Progress, name_step

MB = 10**6
# Neither step may fill the disk, since the museum could then store no rating.
SPARE_BYTES = 200 * MB
# Raise it when a prepared folder of the last release would not serve.
FORMAT = 2
# A partial download that has not grown for this long belongs to a process that was killed.
ABANDONED_SECONDS = 60
_SIZES = "sizes"


@dataclass(frozen=True)
class PublishedFile:
    name: str
    size: int
    sha256: str

    def is_at(self, path: Path) -> bool:
        with path.open("rb") as file:
            return path.stat().st_size == self.size and hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True)
class Release:
    # Stored with each vector.
    name: str
    repository: str
    revision: str
    weights: PublishedFile
    tokenizer: PublishedFile

    @property
    def files(self) -> tuple[PublishedFile, PublishedFile]:
        return self.weights, self.tokenizer

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def prepared_size(self) -> int:
        """Roughly: each weight of four bytes comes to take two."""
        return self.size * 51 // 100


RELEASE = Release(
    "siglip2-base-patch16-224",
    "google/siglip2-base-patch16-224",
    "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    PublishedFile("model.safetensors", 1500800904, "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b"),
    PublishedFile("tokenizer.model", 4241003, "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2"),
)


class ModelUnavailable(JobError):
    """Its message gives the remedy."""


def prepared_folder() -> Path:
    """Beside the download, for every museum of this account. With ENFILADE_WEIGHTS there may be no such cache."""
    name = f"{RELEASE.name}-{FORMAT}"
    if settings.WEIGHTS_FOLDER:
        return Path(settings.HOME, "image-model", name)
    return Path(hub_settings.HF_ASSETS_CACHE, "enfilade", name)


def is_ready() -> bool:
    """Whether the model is switched on, and prepared on this machine."""
    if not settings.EMBEDDINGS:
        return False
    folder = prepared_folder()
    try:
        return (folder / _SIZES).read_bytes() == _sizes(folder)
    except OSError:
        return False


def download_notice() -> str:
    """What to tell the operator, if `prepare` would download."""
    if not settings.EMBEDDINGS or settings.WEIGHTS_FOLDER or is_ready() or _cached(RELEASE.weights).exists():
        return ""
    return _(
        "To search and learn from what the pictures show, Enfilade will download an image model from Hugging Face, "
        "once: %(download).1f GB, and %(disk).1f GB on disk. To go without, set ENFILADE_EMBEDDINGS=off."
    ) % {"download": RELEASE.size / (1000 * MB), "disk": (RELEASE.size + RELEASE.prepared_size) / (1000 * MB)}


def prepare(progress: Progress = lambda done, total: None) -> Path:
    """The prepared folder, which appears whole or not at all. Whoever comes second waits for the first."""
    if not settings.EMBEDDINGS:
        raise ModelUnavailable(_("The image model is switched off by ENFILADE_EMBEDDINGS."))
    folder = prepared_folder()
    if is_ready():
        return folder
    try:
        if settings.WEIGHTS_FOLDER:
            settings.HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name("lock")):
            if not is_ready():
                with _appearing_whole(folder) as partial:
                    sources = [_given(f) if settings.WEIGHTS_FOLDER else _fetched(f, progress) for f in RELEASE.files]
                    _convert(sources, partial, progress)
    except OSError as error:
        raise _not_prepared(error.strerror or str(error)) from error
    return folder


def _convert(sources: list[Path], folder: Path, progress: Progress) -> None:
    from recommender.engine.siglip.conversion import convert  # It imports ONNX and SciPy.

    name_step(_("Preparing the image model"))
    _require_room(folder.parent, RELEASE.prepared_size)
    weights, tokenizer = sources
    try:
        convert(weights, tokenizer, folder, progress)
    except Exception as error:  # ONNX Runtime has errors of its own for a write that fails.
        raise _not_prepared(getattr(error, "strerror", None) or str(error)) from error


def _not_prepared(cause: str) -> ModelUnavailable:
    message = _("The image model could not be prepared in %(folder)s (%(cause)s). Make room there, or allow writing.")
    return ModelUnavailable(message % {"folder": prepared_folder().parent, "cause": cause})


@contextmanager
def _appearing_whole(folder: Path) -> Iterator[Path]:
    partial = folder.with_name("partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        yield partial
        (partial / _SIZES).write_bytes(_sizes(partial))
        for path in partial.iterdir():
            with path.open("rb") as file:
                os.fsync(file.fileno())
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _sizes(folder: Path) -> bytes:
    """Stored with the files, to tell when one has been deleted or cut short. A file browser's own do not count."""
    files = (path for path in sorted(folder.glob("[!.]*")) if path.name != _SIZES)
    return os.fsencode("".join(f"{path.name} {path.stat().st_size}\n" for path in files))


def _require_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + SPARE_BYTES:
        message = _("The image model needs %(size)d MB free in %(folder)s. Make room there.")
        raise ModelUnavailable(message % {"size": (size + SPARE_BYTES) // MB, "folder": folder})


def _given(file: PublishedFile) -> Path:
    path = Path(settings.WEIGHTS_FOLDER, file.name).expanduser()
    try:
        if file.is_at(path):
            return path
        problem = _("The %(file)s in ENFILADE_WEIGHTS is damaged, or is another model's, such as DINOv2's.")
    except FileNotFoundError:
        problem = _("ENFILADE_WEIGHTS names a folder without %(file)s.")
    except OSError:
        problem = _("The %(file)s in ENFILADE_WEIGHTS cannot be read.")
    remedy = _("Put %(files)s in that folder, or remove the setting to have them downloaded.")
    raise ModelUnavailable(f"{problem} {remedy}" % {"file": file.name, "files": _describe_files()})


def _describe_files() -> str:
    return _("%(weights)s and %(tokenizer)s from %(repository)s") % {
        "weights": RELEASE.weights.name,
        "tokenizer": RELEASE.tokenizer.name,
        "repository": RELEASE.repository,
    }


def _cache() -> Path:
    """The model's folder in the Hugging Face cache."""
    return Path(hub_settings.HF_HUB_CACHE, f"models--{RELEASE.repository.replace('/', '--')}")


def _cached(file: PublishedFile) -> Path:
    return _cache() / "snapshots" / RELEASE.revision / file.name


def _fetched(file: PublishedFile, progress: Progress) -> Path:
    if (path := _cached(file)).exists():
        if file.is_at(path):
            return path
        _discard(path)
    name_step(_("Downloading the image model (MB)"))
    progress(0, file.size // MB)
    _remove_abandoned_downloads()
    _require_room(prepared_folder().parent, file.size + RELEASE.prepared_size)
    path = _download(file, progress)
    _remove_abandoned_downloads()  # Again, for one that was killed just before this began.
    if not file.is_at(path):
        _discard(path)
        raise _not_fetched(_("its %(file)s arrived damaged") % {"file": file.name})
    return path


def _download(file: PublishedFile, progress: Progress) -> Path:
    """The hub's client resumes a download that stalls, and gives up after five tries that bring nothing."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(disable=True)  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(int(self.n) // MB, file.size // MB)

    try:
        return Path(hf_hub_download(RELEASE.repository, file.name, revision=RELEASE.revision, tqdm_class=Reporter))
    except Exception as error:  # The client lets its HTTP library's errors through.
        raise _not_fetched(getattr(error, "strerror", None) or type(error.__cause__ or error).__name__) from error


def _not_fetched(cause: str) -> ModelUnavailable:
    message = _(
        "The image model could not be fetched from Hugging Face (%(cause)s). Allow the download, or put %(files)s "
        "in a folder and name that in ENFILADE_WEIGHTS."
    )
    return ModelUnavailable(message % {"cause": cause, "files": _describe_files()})


def _discard(cached: Path) -> None:
    """The cache holds a link to each file."""
    cached.resolve().unlink()
    cached.unlink(missing_ok=True)


def _remove_abandoned_downloads() -> None:
    """The client neither resumes nor removes them."""
    for path in _cache().glob("blobs/*.incomplete"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                path.unlink()
