"""Choosing the catalogue among the files of a folder, a zip or an upload."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from museum.importing.parsing.columns import MappingNeeded
from museum.importing.records import ImageUnavailable, ImportRefused
from museum.importing.sources.files import FileSource, is_image_name, natural_order
from museum.importing.sources.object_folders import object_files
from museum.importing.sources.opened import OpenedSource
from museum.importing.sources.relevance import is_about_paintings
from museum.importing.tables import DOCUMENT_SUFFIXES, TABLE_SUFFIXES, XML_SUFFIXES, ObjectFiles
from museum.importing.tables.cells import one_line

MOST_TABLES = 20
_CATALOGUE_NAME = re.compile(r"catalog|metadata|inventa|paintings|collection", re.IGNORECASE)

# A table that lacks only a mapping is kept as a source, so that a curator can give it one.
Failure = OpenedSource | ImportRefused


class TableSearch:
    """Where something else could be imported, a table has to look like a catalogue, unless it `is_mapped` by hand."""

    def __init__(
        self, files: FileSource, open_table: Callable[[str | ObjectFiles], OpenedSource], *, is_mapped: bool
    ) -> None:
        self._files, self._open_table, self._is_mapped = files, open_table, is_mapped
        self.names = sorted(files.names, key=natural_order)
        self.pictures = list(filter(is_image_name, self.names))
        # Why each file is passed over. None for those that are read.
        self.reasons: dict[str, str | None] = {}

    def catalogue(self, name: str) -> OpenedSource | None:
        """A spreadsheet, or else a file for each object, or else one document."""
        pictures = self.pictures
        documents = _ending_in(DOCUMENT_SUFFIXES, self.names)
        sheets = _ending_in(TABLE_SUFFIXES - DOCUMENT_SUFFIXES, self.names)
        objects = object_files(self._files, documents, pictures, name)
        sources, failures = self._tried(_likeliest(sheets), has_rivals=bool(pictures or objects))
        if objects and not sources:
            sources, more = self._tried([objects], has_rivals=bool(pictures))
            if sources or not pictures:
                failures, documents = more + failures, []
                self.reasons |= dict.fromkeys(objects.names) | objects.passed_over
        if not sources:
            sources, more = self._tried(_likeliest(documents), has_rivals=bool(pictures or objects))
            failures += more if not pictures or _is_one_export(documents, pictures) else []
        if sources:
            main = _main_table(list(sources), name)
            self.reasons |= dict.fromkeys(sources, _("It is another table of paintings. Import it on its own."))
            self.reasons[main] = None
            return sources[main]
        if isinstance(failure := next(iter(failures), None), ImportRefused):
            raise failure
        return failure

    def _tried(
        self, tables: Sequence[str | ObjectFiles], *, has_rivals: bool
    ) -> tuple[dict[str, OpenedSource], list[Failure]]:
        sources: dict[str, OpenedSource] = {}
        failures: list[Failure] = []
        is_judged = has_rivals and not self._is_mapped
        for table in tables:
            name = table if isinstance(table, str) else table.name
            source = None
            try:
                source = self._open_table(table)
                if is_judged and source.catalogue and not is_about_paintings(source.catalogue.sheet, self.pictures):
                    self.reasons[name] = _("It does not look like a catalogue of paintings.")
                    continue
                source.rows()  # Raises if it has no column of titles.
                sources[name] = source
            except MappingNeeded as error:
                failures.insert(0, source or error)
            except (ImportRefused, ImageUnavailable) as error:
                failures.append(error if isinstance(error, ImportRefused) else ImportRefused(str(error)))
                self.reasons[name] = str(error)
        return sources, failures


def _ending_in(suffixes: set[str], names: list[str]) -> list[str]:
    return [name for name in names if PurePosixPath(name).suffix.lower() in suffixes]


def _likeliest(tables: list[str]) -> list[str]:
    return sorted(tables, key=lambda each: not _CATALOGUE_NAME.search(each))[:MOST_TABLES]


def _is_one_export(documents: list[str], pictures: list[str]) -> bool:
    """If a lone XML file is broken, its images must not be published without it. An image's sidecar is no such file."""
    names = [each.rpartition(".")[0] for each in _ending_in(XML_SUFFIXES, documents)]
    return len(names) == 1 and not any(names[0] in (picture, picture.rpartition(".")[0]) for picture in pictures)


def _main_table(tables: list[str], name: str) -> str:
    """Of several, the one whose file is named like a catalogue."""
    likely = [table for table in tables if len(tables) == 1 or _CATALOGUE_NAME.search(PurePosixPath(table).name)]
    if len(likely) != 1:
        raise ImportRefused(
            _("%(name)s holds several tables of paintings: %(tables)s. Import them one at a time.")
            % {"name": name, "tables": one_line(", ".join(tables))}
        )
    return likely[0]
