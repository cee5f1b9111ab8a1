"""Opening what an import names or uploaded: a museum, a IIIF address, a table, a folder, a zip or images."""

import os
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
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
from museum.importing.sources.files import File, FileSource, Folder, PackedFiles, is_image_name, natural_order
from museum.importing.sources.image_finder import ImageFinder
from museum.importing.sources.relevance import is_about_paintings
from museum.importing.sources.unused_files import unused_files
from museum.importing.tables import JSON_SUFFIXES, TABLE_SUFFIXES, check_table, load_json, why_unreadable
from museum.importing.tables.cells import one_line
from museum.importing.tables.encodings import EncodingUnfit, encoding_of
from museum.models import Import, LabelField, Painting, Source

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
    # Where the table is not Unicode, or else the names in its zip: a key of ENCODINGS, and a word to check it by.
    encoding: str = ""
    accented_word: str = ""
    unused_files: Callable[[], list[Unused]] = list

    def unused(self) -> list[Unused]:
        """The columns and files that were passed over. Ask once the rows have been read."""
        return [*(self.catalogue.unused() if self.catalogue else []), *self.unused_files()]

    def rows(self) -> Rows:
        return self.catalogue.read() if self.catalogue else self.records


@contextmanager
def open_source(run: Import, images: Path | None = None) -> Iterator[OpenedSource]:
    with ExitStack() as stack:
        yield _Opener(run, images, stack).source()


class _Opener:
    def __init__(self, run: Import, images: Path | None, stack: ExitStack) -> None:
        self.run, self.images, self.stack = run, images, stack
        self.names_encoding = ""

    def source(self) -> OpenedSource:
        run = self.run
        if run.uploads:
            return self._from_packed(self._uploads(), run.name)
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
        is_named = suffix in TABLE_SUFFIXES or why_unreadable(path.name)
        if suffix == ".zip" or (not is_named and zipfile.is_zipfile(path)):
            packed = PackedFiles(self.run.encoding)
            packed.add_zip(path.name, self.stack.enter_context(path.open("rb")))
            return self._from_packed(packed, path.name)
        source = self._from_table(path, finder_beside(path, self.images))
        source.unused_files = partial(self._unused_beside, source, {})
        return source

    def _uploads(self) -> PackedFiles:
        packed = PackedFiles(self.run.encoding)
        for name, stored in self.run.uploads:
            if name.lower().endswith(".zip"):
                packed.add_zip(name, self.stack.enter_context(default_storage.open(stored)))
            else:
                packed.add(name, f"upload:{stored}", partial(default_storage.open, stored))
        return packed

    def _from_packed(self, files: PackedFiles, name: str) -> OpenedSource:
        self.names_encoding = files.encoding.legacy
        source = self._from_files(files, name)
        if files.encoding.legacy and source.encoding:
            note = _("The zip's file names were read as %(encoding)s, as in “%(word)s”.")
            source.notes.append(note % {"encoding": files.encoding, "word": files.encoding.accented_word})
        elif files.encoding.legacy:
            source.encoding, source.accented_word = files.encoding.legacy, files.encoding.accented_word
        if files.encoding.legacy and not self.run.encoding:
            source.notes.append(_("The zip does not say how its file names are encoded, so check their accents."))
        return source

    def _from_files(self, files: FileSource, name: str) -> OpenedSource:
        """The table of paintings among the files, or else their images."""
        names = sorted(files.names, key=natural_order)
        pictures = [each for each in names if is_image_name(each)]
        tables = [each for each in names if PurePosixPath(each).suffix.lower() in TABLE_SUFFIXES]
        # Beside images, a text or JSON file is more often a note or a sidecar than the catalogue.
        documents = [each for each in tables if each.lower().endswith((".txt", *JSON_SUFFIXES))]
        sheets = sorted(set(tables).difference(documents), key=natural_order)
        # Why each file is passed over. None for those that are read.
        reasons: dict[str, str | None] = {}
        sources, failures = self._open_tables(files, sheets, pictures, reasons)
        if not sources:
            sources, more = self._open_tables(files, documents, pictures, reasons)
            failures += [] if pictures else more
        if sources:
            main = _main_table(list(sources), name)
            reasons |= dict.fromkeys(sources, _("It is another table of paintings. Import it on its own."))
            source, reasons[main] = sources[main], None
        elif failures:
            if isinstance(failures[0], ImportRefused):
                raise failures[0]
            source = failures[0]
        elif pictures:
            source = OpenedSource(name, records=list(_image_records(files, pictures)))
            reasons |= dict.fromkeys(pictures)
        else:
            why = [f"{each.name}: {each.remark}" for each in unused_files(names[:3], reasons)]
            raise ImportRefused(" ".join([_("%(name)s holds no table and no images.") % {"name": name}, *why]))
        source.unused_files = partial(self._unused_beside, source, reasons, names)
        return source

    def _unused_beside(
        self, source: OpenedSource, reasons: dict[str, str | None], names: Sequence[str] = ()
    ) -> list[Unused]:
        if source.catalogue:
            # The rows beyond a limit have not asked for their images.
            spare = source.catalogue.finder.spare_files(but_images=bool(self.run.limit))
            names, reasons = list(spare), spare | reasons
        return unused_files(names, reasons)

    def _open_tables(
        self, files: FileSource, names: list[str], pictures: list[str], reasons: dict[str, str | None]
    ) -> tuple[dict[str, OpenedSource], list[OpenedSource | ImportRefused]]:
        """Those that read as catalogues, and those that fail to: as a source if all it lacks is a mapping."""
        sources: dict[str, OpenedSource] = {}
        failures: list[OpenedSource | ImportRefused] = []
        given = [Folder(self.images), files] if self.images else [files]
        for name in sorted(names, key=lambda each: not _CATALOGUE_NAME.search(each))[:MOST_TABLES]:
            places = [*((each, "") for each in given[:-1]), (files, str(PurePosixPath(name).parent)), (files, "")]
            source = None
            try:
                source = self._from_table(self._on_disk(files.get(name)), ImageFinder(places, given))
                is_judged = pictures and not self.run.mapping
                if is_judged and source.catalogue and not is_about_paintings(source.catalogue.sheet, pictures):
                    reasons[name] = _("It does not look like a catalogue of these images.")
                    continue
                source.rows()  # Raises if it has no column of titles.
                sources[name] = source
            except MappingNeeded as error:
                failures.insert(0, source or error)
            except (ImportRefused, ImageUnavailable) as error:
                failures.append(error if isinstance(error, ImportRefused) else ImportRefused(str(error)))
                reasons[name] = str(error)
        return sources, failures

    def _on_disk(self, file: File | None) -> Path:
        if file is None:
            raise ImportRefused(_("The table is not an ordinary file."))
        if isinstance(file, Path):
            return file
        return file.fetch(Path(self.stack.enter_context(tempfile.TemporaryDirectory())))

    def _from_table(self, path: Path, finder: ImageFinder) -> OpenedSource:
        encoding = self.run.encoding
        if encoding and self.names_encoding and not _is_legacy(path):
            encoding = ""  # It was chosen for the names in the zip.
        if path.suffix.lower() in JSON_SUFFIXES:
            check_table(path)
            if iiif.is_iiif(document := load_json(path.read_bytes(), path.name, encoding)[0]):
                return OpenedSource("IIIF", IIIF, iiif.read_document(document, self.run.limit))
        known = {key: label.name for key, label in LabelField.by_key().items()}
        refs = Painting.objects.exclude(source__key=Source.SAMPLE).values_list("ref", flat=True)
        choices = TableChoices(self.run.mapping, encoding, self.run.label_columns, known, refs)
        catalogue = Catalogue(path, finder, choices)
        source = OpenedSource(one_line(path.name), catalogue=catalogue, notes=catalogue.notes)
        source.encoding, source.accented_word = catalogue.table.encoding, catalogue.table.accented_word
        return source


def _is_legacy(table: Path) -> bool:
    try:
        return bool(encoding_of(table.read_bytes(), table.name).legacy)
    except EncodingUnfit:
        return True


def _main_table(tables: list[str], name: str) -> str:
    """Of several, the one whose file is named like a catalogue."""
    likely = [table for table in tables if len(tables) == 1 or _CATALOGUE_NAME.search(PurePosixPath(table).name)]
    if len(likely) != 1:
        raise ImportRefused(
            _("%(name)s holds several tables of paintings: %(tables)s. Import them one at a time.")
            % {"name": name, "tables": one_line(", ".join(tables))}
        )
    return likely[0]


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
