"""Naming the files that an import passes over, and why."""

from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from museum.importing.records import Unused
from museum.importing.sources.files import is_image_name, natural_order
from museum.importing.tables import TABLE_SUFFIXES, why_unreadable
from museum.importing.tables.cells import one_line


def unused_files(names: Iterable[str], reasons: Mapping[str, str | None]) -> list[Unused]:
    """`reasons` are those that are known already, by the file's name. None stands for a file that was read."""
    ordered = sorted((name for name in names if reasons.get(name, "") is not None), key=natural_order)
    return [Unused("file", one_line(name), reasons.get(name) or _reason(name)) for name in ordered]


def copy_of(name: str) -> str:
    return _("It is taken for a lesser copy of “%(name)s”.") % {"name": one_line(name)}


def _reason(name: str) -> str:
    suffix = PurePosixPath(name).suffix.lower()
    if is_image_name(name):
        return _("No row names this image.")
    if suffix == ".zip":
        return _("A zip among other files is not opened. Import it on its own.")
    if suffix in TABLE_SUFFIXES:
        return _("It was not taken for the catalogue.")
    if not suffix:
        return _("Its name has no ending. If it is an image, add one such as “.jpg”.")
    return why_unreadable(name) or _("It is neither an image nor a table.")
