"""The collection as a table, in the form that an import reads."""

import codecs
import csv
import io
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from django.db.models import Count, QuerySet
from django.http import FileResponse
from xlsxwriter import Workbook

from museum.importing.fields import RECORD_FIELDS
from museum.importing.parsing.export_keys import KEY_COLUMN, write_key
from museum.importing.parsing.lists import join_names
from museum.importing.tables.cells import protect, tidy
from museum.importing.writing.merging import edits_taken
from museum.models import Painting, PaintingSubject
from museum.models.imports import NO_SOURCE, numbered
from museum.text import fold

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

# What a cell of Excel's can hold, less our apostrophe. A longer text is kept whole unless its cell is edited.
LONGEST_CELL = 32_766
EXPORTED = [*RECORD_FIELDS, "image", "status"]
_LOOKUPS = {
    "artist": "artist__name",
    "artist_dates": "artist__dates",
    "style": "style__name",
    "subjects": "pk",  # Their names are read apart.
    "image": "picture__original",
}


def print_in_utf8() -> None:
    """For commands that print a CSV file: it is the same file in any locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")


def export_response(name: str, paintings: QuerySet[Painting] | None = None) -> FileResponse:
    """A download in the format that `name` ends with."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    if name.endswith(".csv"):
        export_csv(codecs.getwriter("utf-8")(file), paintings)
    else:
        export_workbook(file, paintings)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name)


def export_csv(file: "SupportsWrite[str]", paintings: QuerySet[Painting] | None = None) -> None:
    file.write("\ufeff")  # Without a byte-order mark, Excel garbles accents.
    csv.writer(file).writerows(_rows(paintings))


def export_workbook(file: IO[bytes], paintings: QuerySet[Painting] | None = None) -> None:
    """Every cell is typed as text, so that 007 and 1881-85 stay as they are."""
    with Workbook(file, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.set_column(0, len(EXPORTED) + 1, 18, book.add_format({"num_format": "@"}))
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(_rows(paintings, LONGEST_CELL)):
            for column, text in enumerate(row):
                if text:
                    sheet.write_string(number, column, text)


def _rows(paintings: QuerySet[Painting] | None, longest: int | None = None) -> Iterator[list[str]]:
    paintings = Painting.objects.all() if paintings is None else paintings
    yield ["ref", *EXPORTED, KEY_COLUMN]
    columns = ["pk", "source__key", "ref", "style_inferred", "imported", *(_LOOKUPS.get(n, n) for n in EXPORTED)]
    # Only paintings added by hand can share a ref.
    by_hand = Painting.objects.filter(source=None).values("ref").annotate(count=Count("pk"))
    shared = set(by_hand.filter(count__gt=1).values_list("ref", flat=True))
    subjects = _subjects_of(paintings)
    for pk, key, ref, inferred, imported, *values in paintings.order_by("pk").values_list(*columns).iterator():
        texts = ("" if value is None else tidy(str(value))[:longest] for value in values)
        cells = dict(zip(EXPORTED, texts, strict=True))
        cells["style"] = "" if inferred else cells["style"]
        cells["subjects"] = tidy(join_names(sorted(subjects[pk], key=fold)))[:longest]
        cells["status"] = "published" if cells["status"] == Painting.Status.PUBLISHED else cells["status"]
        own_ref = numbered(ref, pk) if not key and ref in shared else ref
        export_key = write_key(key or NO_SOURCE, own_ref, cells, len(edits_taken(imported)))
        yield [protect(text) for text in (tidy(ref), *cells.values(), export_key)]


def _subjects_of(paintings: QuerySet[Painting]) -> defaultdict[int, list[str]]:
    names = defaultdict(list)
    links = PaintingSubject.objects.filter(painting__in=paintings.values("pk"))
    for painting, name in links.values_list("painting", "subject__name").iterator():
        names[painting].append(name)
    return names
