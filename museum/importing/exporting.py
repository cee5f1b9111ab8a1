"""The collection as a table, in the form that an import reads."""

import codecs
import csv
import io
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, TYPE_CHECKING, Any

from django.db.models import Count, QuerySet
from django.http import FileResponse
from xlsxwriter import Workbook

from museum.importing.exported_translations import ExportedTranslations
from museum.importing.fields import MAKER_PARTS, PUBLIC_SIZE, RECORD_FIELDS, SHARED_MAKER_PARTS
from museum.importing.parsing.export_cells import heading
from museum.importing.parsing.export_keys import KEY_COLUMN, label_heading, write_key
from museum.importing.parsing.lists import join_names
from museum.importing.tables.cells import protect, tidy
from museum.importing.writing.outcomes import edits_taken
from museum.models import FurtherImage, FurtherMaker, LabelField, Painting, PaintingSubject
from museum.models.imports import NO_SOURCE, numbered
from museum.text import fold

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

# What a cell of Excel's can hold, less our apostrophe. A longer text is kept whole unless its cell is edited.
LONGEST_CELL = 32_766
# Where a further maker's or image's row holds each of its parts.
_MAKER = {part: f"artist__{part}" if part in ("name", *SHARED_MAKER_PARTS) else part for part in MAKER_PARTS}
_IMAGE = {"name": "picture__original", "caption": "caption"}
# Where the painting's row holds each cell that is not named like its field.
_LOOKUPS = {
    **{heading("artist", 1, part): f"artist__{part}" for part in ("name", *SHARED_MAKER_PARTS)},
    "style": "style__name",
    "style_introduction": "style__introduction",
    "image": "picture__original",
}
_OWN = [
    *(name for name in RECORD_FIELDS if name not in ("artist", "artist_dates", "subjects")),
    *(heading("artist", 1, part) for part in MAKER_PARTS),
    *("style_introduction", "image", "image_caption", "status", PUBLIC_SIZE),
]

# The makers or images after the first, by painting.
Further = defaultdict[int, list[dict[str, str]]]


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
        rows = _rows(paintings, LONGEST_CELL)
        header = next(rows)
        sheet.set_column(0, len(header) - 1, 18, book.add_format({"num_format": "@"}))
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(chain([header], rows)):
            for column, text in enumerate(row):
                if text:
                    sheet.write_string(number, column, text)


def _rows(paintings: QuerySet[Painting] | None, longest: int | None = None) -> Iterator[list[str]]:
    paintings = Painting.objects.all() if paintings is None else paintings
    makers = _further(FurtherMaker.objects.all(), paintings, _MAKER)
    images = _further(FurtherImage.objects.all(), paintings, _IMAGE)
    labels = {str(field.pk): label_heading(field.name, field.public) for field in LabelField.objects.all()}
    translations = ExportedTranslations(paintings)
    header = translations.among(_header(makers, images, labels.values()))
    header += [PUBLIC_SIZE] if paintings.exclude(largest_public_size=None).exists() else []
    yield ["ref", *header, KEY_COLUMN]
    # Only paintings added by hand can share a ref.
    by_hand = Painting.objects.filter(source=None).values("ref").annotate(count=Count("pk"))
    shared = set(by_hand.filter(count__gt=1).values_list("ref", flat=True))
    subjects, empty = _subjects_of(paintings), dict.fromkeys(header, "")
    columns = ["pk", "source__key", "ref", "style_inferred", "imported", "label_values"]
    rows = paintings.order_by("pk").values_list(*columns, *(_LOOKUPS.get(name, name) for name in _OWN))
    for pk, key, ref, inferred, imported, label_values, *own in rows.iterator():
        values = dict(zip(_OWN, own, strict=True)) | {"subjects": join_names(sorted(subjects[pk], key=fold))}
        values |= _numbered("artist", makers[pk]) | _numbered("image", images[pk])
        values |= {labels[field]: text for field, text in label_values.items() if field in labels}
        if inferred:
            values["style"] = values["style_introduction"] = ""
        values |= translations.of(pk)
        if values["status"] == Painting.Status.PUBLISHED:
            values["status"] = "published"
        cells = empty | {name: _text(value)[:longest] for name, value in values.items() if value not in ("", None)}
        own_ref = numbered(ref, pk) if not key and ref in shared else ref
        export_key = write_key(key or NO_SOURCE, own_ref, cells, len(edits_taken(imported)))
        yield [text and protect(text) for text in (tidy(ref), *cells.values(), export_key)]


def _header(makers: Further, images: Further, labels: Iterable[str]) -> list[str]:
    """There are numbered columns for as many makers and images as any of the paintings has."""

    def columns(kind: str, further: Further, parts: Iterable[str]) -> list[str]:
        most = 1 + max(map(len, further.values()), default=0)
        return [heading(kind, number, part) for number in range(1, most + 1) for part in parts]

    groups = {"artist": columns("artist", makers, _MAKER), "artist_dates": [], "style": ["style", "style_introduction"]}
    fields = [column for name in RECORD_FIELDS for column in groups.get(name, [name])]
    return [*fields, *labels, *columns("image", images, _IMAGE), "status"]


def _text(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else tidy(str(value))


def _numbered(kind: str, further: list[dict[str, str]]) -> dict[str, str]:
    return {heading(kind, number, part): text for number, each in enumerate(further, 2) for part, text in each.items()}


def _further(rows: QuerySet[Any], paintings: QuerySet[Painting], parts: dict[str, str]) -> Further:
    found: Further = defaultdict(list)
    for painting, *texts in rows.filter(painting__in=paintings.values("pk")).values_list("painting", *parts.values()):
        found[painting].append(dict(zip(parts, texts, strict=True)))
    return found


def _subjects_of(paintings: QuerySet[Painting]) -> defaultdict[int, list[str]]:
    names = defaultdict(list)
    links = PaintingSubject.objects.filter(painting__in=paintings.values("pk"))
    for painting, name in links.values_list("painting", "subject__name").iterator():
        names[painting].append(name)
    return names
