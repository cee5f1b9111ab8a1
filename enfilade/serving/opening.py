"""Hanging a first collection before the doors open."""

import sys
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command

from enfilade.storage.database import museum_lock
from enfilade.storage.outages import explained
from museum.models import Painting, Source


def _marker() -> Path:
    """Names the collection whose import has begun and not ended."""
    return Path(settings.HOME) / "opening"


def _name_of(source: str) -> str:
    return str(Path(source).resolve()) if source != Source.SAMPLE and Path(source).exists() else source


def interrupted() -> str:
    return _marker().read_text() if _marker().exists() else ""


def is_wanted(source: str) -> bool:
    """The sample is for a museum that never had a collection; a real one also replaces the sample."""
    has_real_paintings = Painting.objects.real().exists()
    resuming = interrupted() == _name_of(source)
    if source == Source.SAMPLE:
        return not has_real_paintings and (resuming or not Source.objects.exists())
    return resuming or not has_real_paintings


def hang(source: str) -> None:
    try:
        with explained(), museum_lock("opening"):
            if is_wanted(source):
                _import(source)
    except CommandError as error:
        sys.exit(str(error))


def _import(source: str) -> None:
    _marker().write_text(_name_of(source))
    try:
        call_command("import_paintings", source)
    except CommandError:
        if not Painting.objects.real().exists():
            _marker().unlink()
        raise
    _marker().unlink()
