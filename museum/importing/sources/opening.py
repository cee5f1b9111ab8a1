"""Opening whatever was named or uploaded, as rows."""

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

from museum.importing.parsing.catalogue import Catalogue, finder_beside
from museum.importing.parsing.columns import MappingNeeded, is_address
from museum.importing.records import NAMED_SOURCES, ImageUnavailable, ImportRefused, Record, RowProblem, Rows
from museum.importing.sources.files import Bundle, File, Folder, ImageFinder, Shelf, is_image_name
from museum.importing.tables import JSON_SUFFIXES, TABLE_SUFFIXES, check_table, load_json
from museum.importing.tables.cells import one_line
from museum.models import Import

IIIF = "iiif"
MOST_TABLES = 20
_CATALOGUE_NAME = re.compile(r"catalog|metadata|inventa|paintings|collection", re.IGNORECASE)


@dataclass
class Origin:
    """`key` is set where the source is known beforehand. A table's rows come from its `catalogue`."""

    name: str
    key: str = ""
    given: Rows = ()
    catalogue: Catalogue | None = None
    expected: int = 0
    notes: list[str] = field(default_factory=list)

    def rows(self) -> Rows:
        return self.catalogue.read() if self.catalogue else self.given


@contextmanager
def opened(run: Import, images: Path | None = None) -> Iterator[Origin]:
    with ExitStack() as stack:
        yield _Opener(run, images, stack).origin()


class _Opener:
    def __init__(self, run: Import, images: Path | None, stack: ExitStack) -> None:
        self.run, self.images, self.stack = run, images, stack

    def origin(self) -> Origin:
        run = self.run
        if run.uploads:
            return self._from_shelf(self._uploads(), run.name)
        if named := NAMED_SOURCES.get(run.location):
            rows = named.reader(run.search, run.limit)
            return Origin(str(named.label), named.name, rows, expected=run.limit or named.default_limit or 0)
        if is_address(run.location):
            from museum.importing.sources import iiif

            return Origin("IIIF", IIIF, iiif.read_address(run.location, run.limit))
        # Only the operator may name a path. The admin has no field for one, and this keeps it so.
        if not run.from_command:
            raise ImportRefused(_("The uploaded files are no longer kept. Upload them again."))
        return self._from_path(Path(run.location))

    def _from_path(self, path: Path) -> Origin:
        if not os.path.exists(path):  # noqa: PTH110
            raise ImportRefused(
                _("There is nothing at %(path)s. Name a table, a folder, a zip, a IIIF address or one of: %(names)s.")
                % {"path": path, "names": ", ".join(sorted(NAMED_SOURCES))}
            )
        if path.is_dir():
            return self._from_shelf(Folder(path), path.name)
        if is_image_name(path.name):
            return Origin(path.name, given=list(_loose(Folder(path.parent), [path.name])))
        if path.suffix.lower() == ".zip" or _is_plain_zip(path):
            bundle = Bundle()
            bundle.add_zip(path.name, self.stack.enter_context(path.open("rb")))
            return self._from_shelf(bundle, path.name)
        return self._from_table(path, finder_beside(path, self.images))

    def _uploads(self) -> Bundle:
        bundle = Bundle()
        for name, stored in self.run.uploads:
            if name.lower().endswith(".zip"):
                bundle.add_zip(name, self.stack.enter_context(default_storage.open(stored)))
            else:
                bundle.add(name, f"upload:{stored}", partial(default_storage.open, stored))
        return bundle

    def _from_shelf(self, shelf: Shelf, name: str) -> Origin:
        names = sorted(shelf.names, key=_natural)
        tables = [each for each in names if PurePosixPath(each).suffix.lower() in TABLE_SUFFIXES]
        pictures = [each for each in names if is_image_name(each)]
        # Beside images, a text or JSON file is more often a note or a sidecar than the catalogue.
        sheets = [each for each in tables if not each.lower().endswith((".txt", *JSON_SUFFIXES))]
        origins, refusals = self._tables(shelf, sheets or (tables if len(tables) <= 3 else []))
        if len(origins) > 1:
            likely = [origin for origin in origins if _CATALOGUE_NAME.search(origin.name)]
            if len(likely) != 1:
                raise ImportRefused(
                    _("%(name)s holds several tables of paintings: %(tables)s. Import them one at a time.")
                    % {"name": name, "tables": ", ".join(origin.name for origin in origins)}
                )
            others = ", ".join(origin.name for origin in origins if origin is not likely[0])
            likely[0].notes.append(_("These other tables were not read: %(names)s.") % {"names": others})
            return likely[0]
        if origins:
            return origins[0]
        if refusals and (sheets or not pictures):
            if isinstance(refusals[0], Origin):
                return refusals[0]
            raise refusals[0]
        if not pictures:
            raise ImportRefused(_("%(name)s holds no table and no images.") % {"name": name})
        return Origin(name, given=list(_loose(shelf, pictures)))

    def _tables(self, shelf: Shelf, names: list[str]) -> tuple[list[Origin], list[Origin | ImportRefused]]:
        """Those that read as catalogues, and the rest: as an origin if all it lacks is a mapping."""
        origins: list[Origin] = []
        refusals: list[Origin | ImportRefused] = []
        given = [Folder(self.images), shelf] if self.images else [shelf]
        for name in names[:MOST_TABLES]:
            places = [*((each, "") for each in given[:-1]), (shelf, str(PurePosixPath(name).parent)), (shelf, "")]
            origin = None
            try:
                origin = self._from_table(self._on_disk(shelf.get(name)), ImageFinder(places, given))
                origin.rows()
                origins.append(origin)
            except MappingNeeded as error:
                refusals.insert(0, origin or error)
            except (ImportRefused, ImageUnavailable) as error:
                refusals.append(ImportRefused(str(error)))
        return origins, refusals

    def _on_disk(self, file: File | None) -> Path:
        if file is None:
            raise ImportRefused(_("The table is not an ordinary file."))
        if isinstance(file, Path):
            return file
        return file.fetch(Path(self.stack.enter_context(tempfile.TemporaryDirectory())))

    def _from_table(self, path: Path, finder: ImageFinder) -> Origin:
        if path.suffix.lower() in JSON_SUFFIXES:
            from museum.importing.sources import iiif

            check_table(path)
            if iiif.is_iiif(document := load_json(path, exact=False)):
                return Origin("IIIF", IIIF, iiif.read_document(document, self.run.limit))
        catalogue = Catalogue(path, finder, self.run.mapping)
        return Origin(one_line(path.name), catalogue=catalogue, notes=catalogue.notes)


def _is_plain_zip(path: Path) -> bool:
    return path.suffix.lower() not in TABLE_SUFFIXES and zipfile.is_zipfile(path)


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def _loose(shelf: Shelf, names: list[str]) -> Iterator[Record | RowProblem]:
    """Images with no table: each is a painting, titled after its file."""
    stems = Counter(PurePosixPath(name).stem for name in names)
    for row, name in enumerate(names, 1):
        stem = PurePosixPath(name).stem
        title = one_line(re.sub("_" if " " in stem else r"_|(?<!\d)-|-(?!\d)", " ", stem))
        record = Record(row, stem if stems[stem] == 1 else name, title=title[:1].upper() + title[1:])
        record.image_name = one_line(name)
        record.derived_ref = record.loose = True
        try:
            record.image = shelf.get(name)
        except ImageUnavailable as error:
            yield RowProblem(row, str(error))
        else:
            yield record
