"""Excel and OpenDocument spreadsheets."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from museum.importing.records import ImportRefused
from museum.importing.tables.grid import ROWS_SEARCHED, IsHeading, Row, Table, filled, find_header, table_of

MAX_UNPACKED_BYTES = 500_000_000
MAX_CELLS = 30_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')


def read_workbook(path: Path, is_heading: IsHeading) -> Table:
    """The visible sheet with the best header."""
    try:
        _check_size(path)
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheets = [
            book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ImportRefused(
            _("%(name)s is damaged, or locked with a password. Save it again as xlsx or CSV.") % {"name": path.name}
        ) from error
    found = [
        (find_header(first, is_heading)[0], sheet)
        for sheet in sheets
        if (first := list(islice(filled(_rows(sheet)), ROWS_SEARCHED)))
    ]
    if not found:
        raise ImportRefused(_("%(name)s is empty.") % {"name": path.name})
    chosen = max(found, key=lambda pair: (pair[0], pair[1].height > 1))[1]
    table = table_of(_rows(chosen), is_heading)
    if others := [sheet.name for known, sheet in found if known > 1 and sheet is not chosen]:
        table.notes.append(
            _("Only the sheet “%(sheet)s” was read. Save each of these as a file of its own to import it: %(others)s.")
            % {"sheet": chosen.name, "others": ", ".join(others)}
        )
    return table


def _check_size(path: Path) -> None:
    """A sheet is held in memory as a full rectangle, however small its file."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as book:
        parts = [part for part in book.infolist() if not re.search(r"media/|Pictures/", part.filename)]
        areas = (_area(book.read(part)) for part in parts if "worksheets/" in part.filename)
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES or sum(areas) > MAX_CELLS:
            raise ImportRefused(
                _("%(name)s is too large a workbook. Delete stray cells far from the table, or save it as CSV.")
                % {"name": path.name}
            )


def _area(sheet: bytes) -> int:
    columns, last_row = {b""}, 0
    for cell in _FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2][:9]))
    return last_row * max(
        sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1][:4])) for name in columns
    )


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        # The rows start at the top of the sheet, but the columns at the first that is used.
        margin = [""] * sheet.start[1]
        for number, cells in enumerate(sheet.iter_rows(), 1):
            yield number, margin + [_text(cell) for cell in cells]


def _text(value: object) -> str:
    match value:
        case str():
            return value
        case float():
            return str(int(value)) if value.is_integer() else f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)
