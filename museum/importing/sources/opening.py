"""Opening what an import names or uploaded: a museum, a IIIF address, a table, a folder, a zip or images."""

import os
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from museum.importing.parsing.columns import MappingNeeded, is_address
from museum.importing.records import (
    NAMED_SOURCES,
    ImageUnavailable,
    ImportRefused,
    Record,
    RowProblem,
    Rows,
    TableChoices,
    Unused,
)
from museum.importing.sources import iiif
from museum.importing.sources.catalogue import Catalogue, finder_beside
from museum.importing.sources.files import File, FileSource, Folder, ImageFinder, PackedFiles, is_image_name
from museum.importing.tables import JSON_SUFFIXES, TABLE_SUFFIXES, check_table, load_json
from museum.importing.tables.cells import one_line
from museum.models import Import, LabelField

IIIF = "iiif"
MOST_TABLES = 20
_CATALOGUE_NAME = re.compile(r"catalog|metadata|inventa|paintings|collection", re.IGNORECASE)


@dataclass
class OpenedSource:
    name: str
    # Its `Source.key`. Empty for files, whose source is found by matching.
    key: str = ""
    # A table has a `catalogue`, and anything else has `records`.
    records: Rows = ()
    catalogue: Catalogue | None = None
    # How many rows a source that is read as it goes may give.
    expected: int = 0
    notes: list[str] = field(default_factory=list)

    def unused(self) -> list[Unused]:
        """The columns and files that were passed over. Ask once the rows have been read."""
        return self.catalogue.unused() if self.catalogue else []

    def rows(self) -> Rows:
        return self.catalogue.read() if self.catalogue else self.records


@contextmanager
def open_source(run: Import, images: Path | None = None) -> Iterator[OpenedSource]:
    with ExitStack() as stack:
        yield _Opener(run, images, stack).source()


class _Opener:
    def __init__(self, run: Import, images: Path | None, stack: ExitStack) -> None:
        self.run, self.images, self.stack = run, images, stack

    def source(self) -> OpenedSource:
        run = self.run
        if run.uploads:
            return self._from_files(self._uploads(), run.name)
        if named := NAMED_SOURCES.get(run.location):
            rows = named.reader(run.search, run.limit)
            return OpenedSource(str(named.label), named.name, rows, expected=run.limit or named.default_limit or 0)
        if is_address(run.location):
            return OpenedSource("IIIF", IIIF, iiif.read_address(run.location, run.limit))
        # Only the operator may name a path. The admin has no field for one, and this keeps it so.
        if not run.from_command:
            raise ImportRefused(_("The uploaded files are no longer kept. Upload them again."))
        return self._from_path(Path(run.location))

    def _from_path(self, path: Path) -> OpenedSource:
        if not os.path.exists(path):  # noqa: PTH110
            raise ImportRefused(
                _("There is nothing at %(path)s. Name a table, a folder, a zip, a IIIF address or one of: %(names)s.")
                % {"path": path, "names": ", ".join(sorted(NAMED_SOURCES))}
            )
        if path.is_dir():
            return self._from_files(Folder(path), path.name)
        if is_image_name(path.name):
            return OpenedSource(path.name, records=list(_image_records(Folder(path.parent), [path.name])))
        suffix = path.suffix.lower()
        if suffix == ".zip" or (suffix not in TABLE_SUFFIXES and zipfile.is_zipfile(path)):
            packed = PackedFiles()
            packed.add_zip(path.name, self.stack.enter_context(path.open("rb")))
            return self._from_files(packed, path.name)
        return self._from_table(path, finder_beside(path, self.images))

    def _uploads(self) -> PackedFiles:
        packed = PackedFiles()
        for name, stored in self.run.uploads:
            if name.lower().endswith(".zip"):
                packed.add_zip(name, self.stack.enter_context(default_storage.open(stored)))
            else:
                packed.add(name, f"upload:{stored}", partial(default_storage.open, stored))
        return packed

    def _from_files(self, files: FileSource, name: str) -> OpenedSource:
        """The table of paintings among the files, or else their images."""
        names = sorted(files.names, key=_natural_order)
        tables = [each for each in names if PurePosixPath(each).suffix.lower() in TABLE_SUFFIXES]
        pictures = [each for each in names if is_image_name(each)]
        # Beside images, a text or JSON file is more often a note or a sidecar than the catalogue.
        sheets = [each for each in tables if not each.lower().endswith((".txt", *JSON_SUFFIXES))]
        sources, failures = self._open_tables(files, sheets or (tables if len(tables) <= 3 else []))
        if sources:
            return _main_table(sources, name)
        if failures and (sheets or not pictures):
            if isinstance(failures[0], OpenedSource):
                return failures[0]
            raise failures[0]
        if not pictures:
            raise ImportRefused(_("%(name)s holds no table and no images.") % {"name": name})
        return OpenedSource(name, records=list(_image_records(files, pictures)))

    def _open_tables(
        self, files: FileSource, names: list[str]
    ) -> tuple[list[OpenedSource], list[OpenedSource | ImportRefused]]:
        """Those that read as catalogues, and the rest: as a source if all it lacks is a mapping."""
        sources: list[OpenedSource] = []
        failures: list[OpenedSource | ImportRefused] = []
        given = [Folder(self.images), files] if self.images else [files]
        for name in names[:MOST_TABLES]:
            places = [*((each, "") for each in given[:-1]), (files, str(PurePosixPath(name).parent)), (files, "")]
            source = None
            try:
                source = self._from_table(self._on_disk(files.get(name)), ImageFinder(places, given))
                source.rows()  # Raises if it has no column of titles.
                sources.append(source)
            except MappingNeeded as error:
                failures.insert(0, source or error)
            except (ImportRefused, ImageUnavailable) as error:
                failures.append(ImportRefused(str(error)))
        return sources, failures

    def _on_disk(self, file: File | None) -> Path:
        if file is None:
            raise ImportRefused(_("The table is not an ordinary file."))
        if isinstance(file, Path):
            return file
        return file.fetch(Path(self.stack.enter_context(tempfile.TemporaryDirectory())))

    def _from_table(self, path: Path, finder: ImageFinder) -> OpenedSource:
        if path.suffix.lower() in JSON_SUFFIXES:
            check_table(path)
            if iiif.is_iiif(document := load_json(path, exact=False)):
                return OpenedSource("IIIF", IIIF, iiif.read_document(document, self.run.limit))
        catalogue = Catalogue(path, finder, self._choices())
        return OpenedSource(one_line(path.name), catalogue=catalogue, notes=catalogue.notes)

    def _choices(self) -> TableChoices:
        known = {key: label.name for key, label in LabelField.by_key().items()}
        return TableChoices(self.run.mapping, self.run.encoding, self.run.label_columns, known)


def _main_table(tables: list[OpenedSource], name: str) -> OpenedSource:
    """Of several, the one whose file is named like a catalogue."""
    likely = tables if len(tables) == 1 else [table for table in tables if _CATALOGUE_NAME.search(table.name)]
    if len(likely) != 1:
        raise ImportRefused(
            _("%(name)s holds several tables of paintings: %(tables)s. Import them one at a time.")
            % {"name": name, "tables": ", ".join(table.name for table in tables)}
        )
    if others := ", ".join(table.name for table in tables if table is not likely[0]):
        likely[0].notes.append(_("These other tables were not read: %(names)s.") % {"names": others})
    return likely[0]


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def _image_records(files: FileSource, names: list[str]) -> Iterator[Record | RowProblem]:
    """Images with no table: each is a painting, titled after its file."""
    stems = Counter(PurePosixPath(name).stem for name in names)
    for row, name in enumerate(names, 1):
        stem = PurePosixPath(name).stem
        title = one_line(re.sub("_" if " " in stem else r"_|(?<!\d)-|-(?!\d)", " ", stem))
        record = Record(row, stem if stems[stem] == 1 else name, title=title[:1].upper() + title[1:])
        record.image_name = one_line(name)
        record.derived_ref = record.image_only = True
        try:
            record.image = files.get(name)
        except ImageUnavailable as error:
            yield RowProblem(row, str(error))
        else:
            yield record
