"""The import that `serve --collection` runs before the server starts."""

import shlex
import sys
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command

from enfilade.storage.database import museum_lock
from enfilade.storage.outages import outages_as_command_errors
from museum.models import Painting, Source


def is_needed(collection: str) -> bool:
    """The sample is for a museum that never had a collection; a real one also replaces the sample."""
    has_real_paintings = Painting.objects.real().exists()
    resuming = _interrupted() == _full_name(collection)
    if collection == Source.SAMPLE:
        return not has_real_paintings and (resuming or not Source.objects.exists())
    return resuming or not has_real_paintings


def advice(collection: str | None) -> str:
    """What to tell the operator, if anything, when no import is run."""
    if (unfinished := _interrupted()) not in ("", Source.SAMPLE):
        return f"An import was cut short. To finish it, serve with --collection {shlex.quote(unfinished)}."
    if collection and collection != Source.SAMPLE:
        command = f"enfilade import_paintings {shlex.quote(collection)}"
        return f"Not importing {collection}: this museum already has paintings. To add to them, run `{command}`."
    return ""


def run(collection: str) -> None:
    try:
        with outages_as_command_errors(), museum_lock("opening"):
            if is_needed(collection):  # Another server may have imported it meanwhile.
                _import(collection)
    except CommandError as error:
        sys.exit(str(error))


def _import(collection: str) -> None:
    _marker().write_text(_full_name(collection))
    try:
        call_command("import_paintings", collection)
    except CommandError:
        if not Painting.objects.real().exists():
            _marker().unlink()
        raise
    _marker().unlink()


def _marker() -> Path:
    """A file that names the collection whose import has begun and not ended."""
    return Path(settings.HOME) / "opening"


def _interrupted() -> str:
    return _marker().read_text() if _marker().exists() else ""


def _full_name(collection: str) -> str:
    is_path = collection != Source.SAMPLE and Path(collection).exists()
    return str(Path(collection).resolve()) if is_path else collection
