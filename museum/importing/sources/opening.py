"""Opening what an import names or uploaded: a museum, a IIIF address, a table, a folder, a zip or images."""

import os
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from django.core.files.storage import default_storage
from django.db.models import Q
from django.utils.translation import gettext as _

from museum.importing.languages import museums_languages
from museum.importing.parsing.columns import field_for, is_address
from museum.importing.records import NAMED_SOURCES, ImportRefused, Rows, TableChoices, Unused
from museum.importing.sources import iiif
from museum.importing.sources.catalogue import Catalogue, finder_beside
from museum.importing.sources.files import File, FileSource, Folder, PackedFiles, is_image_name
from museum.importing.sources.image_finder import ImageFinder
from museum.importing.sources.loose_images import LooseImages
from museum.importing.sources.object_folders import iiif_collection
from museum.importing.sources.opened import OpenedSource
from museum.importing.sources.table_search import TableSearch
from museum.importing.sources.unused_files import unused_files
from museum.importing.tables import (
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    ObjectFiles,
    check_table,
    load_json,
    why_unreadable,
)
from museum.importing.tables.cells import one_line
from museum.importing.tables.encodings import DOS_PAGES
from museum.models import Import, LabelField, Painting, Source

IIIF = "iiif"


@contextmanager
def open_source(run: Import, images: Path | None = None) -> Iterator[OpenedSource]:
    with ExitStack() as stack:
        yield _Opener(run, images, stack).source()


class _Opener:
    def __init__(self, run: Import, images: Path | None, stack: ExitStack) -> None:
        self.run, self.images, self.stack = run, images, stack
        self.names_encoding = ""
        self.languages = museums_languages()

    def source(self) -> OpenedSource:
        run = self.run
        if run.uploads:
            return self._from_packed(self._uploads(), run.name)
        if named := NAMED_SOURCES.get(run.location):
            rows = named.reader(run.search, run.limit)
            return OpenedSource(str(named.label), named.name, rows, expected=run.limit or named.default_limit or 0)
        if is_address(run.location):
            return self._from_iiif(partial(iiif.read_address, run.location, run.limit))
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
            return self._from_images(Folder(path.parent), [path.name], path.name, {})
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
        search = TableSearch(files, partial(self._table_among, files), is_mapped=any(self.run.mapping.values()))
        source = search.catalogue(name)
        if not source and not search.pictures:
            why = [f"{each.name}: {each.remark}" for each in unused_files(search.names[:3], search.reasons)]
            raise ImportRefused(" ".join([_("%(name)s holds no table and no images.") % {"name": name}, *why]))
        source = source or self._from_images(files, search.pictures, name, search.reasons)
        source.unused_files = partial(self._unused_beside, source, search.reasons, search.names)
        return source

    def _from_images(
        self, files: FileSource, names: list[str], name: str, reasons: dict[str, str | None]
    ) -> OpenedSource:
        left_out = {field_for(field) for field, column in self.run.mapping.items() if not column}
        images = LooseImages(files, names, left_out, self._encoding_of_text())
        source = OpenedSource(name, records=list(images.records()), notes=images.notes())
        if images.encoding:
            source.encoding, source.accented_word = images.encoding.legacy, images.encoding.accented_word
        reasons |= images.reasons
        return source

    def _unused_beside(
        self, source: OpenedSource, reasons: dict[str, str | None], names: Sequence[str] = ()
    ) -> list[Unused]:
        if source.catalogue:
            # The rows beyond a limit have not asked for their images.
            spare = source.catalogue.finder.spare_files(but_images=bool(self.run.limit))
            names, reasons = list(spare), spare | reasons
        return unused_files(names, reasons)

    def _table_among(self, files: FileSource, table: str | ObjectFiles) -> OpenedSource:
        given = [Folder(self.images), files] if self.images else [files]
        folder = PurePosixPath(table if isinstance(table, str) else table.name).parent
        places = [*((each, "") for each in given[:-1]), (files, str(folder)), (files, "")]
        path = self._on_disk(files.get(table)) if isinstance(table, str) else table
        return self._from_table(path, ImageFinder(places, given))

    def _on_disk(self, file: File | None) -> Path:
        if file is None:
            raise ImportRefused(_("The table is not an ordinary file."))
        if isinstance(file, Path):
            return file
        return file.fetch(Path(self.stack.enter_context(tempfile.TemporaryDirectory())))

    def _encoding_of_text(self) -> str:
        """In a zip whose names are not Unicode, the choice of a DOS code page is about them."""
        return "" if self.names_encoding and self.run.encoding in DOS_PAGES else self.run.encoding

    def _from_table(self, path: Path | ObjectFiles, finder: ImageFinder) -> OpenedSource:
        encoding = self._encoding_of_text()
        if isinstance(path, ObjectFiles):
            if collection := iiif_collection(path):
                return self._from_iiif(partial(iiif.read_document, collection, self.run.limit))
        elif path.suffix.lower() in JSON_SUFFIXES:
            check_table(path)
            if iiif.is_iiif(document := load_json(path.read_bytes(), path.name, encoding)[0]):
                return self._from_iiif(partial(iiif.read_document, document, self.run.limit))
        known = {key: label.name for key, label in LabelField.by_key().items()}
        updated = Q(source__key=self.run.target) if self.run.target else ~Q(source__key=Source.SAMPLE)
        refs = Painting.objects.filter(updated).values_list("ref", flat=True)
        choices = TableChoices(self.run.mapping, encoding, self.run.label_columns, known, refs, self.languages)
        catalogue = Catalogue(path, finder, choices)
        source = OpenedSource(one_line(path.name), catalogue=catalogue, notes=catalogue.notes)
        source.encoding, source.accented_word = catalogue.table.encoding, catalogue.table.accented_word
        return source

    def _from_iiif(self, read: Callable[..., Rows]) -> OpenedSource:
        source = OpenedSource("IIIF", IIIF)
        source.records = read(unread=source.unread_labels, languages=self.languages)
        return source
