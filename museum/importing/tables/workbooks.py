"""Excel and OpenDocument spreadsheets."""

import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from museum.importing.records import ImportRefused
from museum.importing.tables.grid import IsHeading, Row, Table
from museum.importing.tables.sheets.ods import add_ods_layout
from museum.importing.tables.sheets.reading import MAX_CELLS, Layout, Worksheet, table_of_sheets, too_large
from museum.importing.tables.sheets.xlsx import ZIP_ERRORS, add_xlsx_layout, area_of

MAX_UNPACKED_BYTES = 500_000_000


def read_workbook(path: Path, is_heading: IsHeading) -> Table:
    try:
        parts, wanted = _inspect(path)
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheets = []
        for each in book.sheets_metadata:
            if each.visible != SheetVisibleEnum.Visible:
                sheets.append(Worksheet(each.name, list, Layout, hidden=True))
            elif each.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(each.name, **wanted)
                sheets.append(Worksheet(each.name, partial(_rows, sheet), partial(_layout, sheet, path, parts, wanted)))
        table = table_of_sheets(sheets, is_heading, path.name)
        if not parts:
            table.notes.append(
                _("Any hidden rows of an xls file are read like the rest. To keep them back, save it as xlsx.")
            )
        return table
    except (CalamineError, *ZIP_ERRORS) as error:
        raise ImportRefused(
            _("%(name)s is damaged, or locked with a password. Save it again as xlsx or CSV.") % {"name": path.name}
        ) from error


def _inspect(path: Path) -> tuple[list[str], dict[str, bool]]:
    """The names of its parts, and what to ask of calamine: merged cells and links each cost another pass.

    Refuses a vast sheet, which is held in memory as a full rectangle however small its file.
    """
    wanted = {"load_merged_cells": not zipfile.is_zipfile(path), "load_hyperlinks": False}
    if wanted["load_merged_cells"]:
        return [], wanted
    with zipfile.ZipFile(path) as book:
        parts = [part for part in book.infolist() if not re.search(r"(media|Pictures)/.*(?<!\.xml)$", part.filename)]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large(path.name)
        cells = 0
        for sheet in (book.read(part) for part in parts if "worksheets/" in part.filename):
            if (cells := cells + area_of(sheet)) > MAX_CELLS:
                raise too_large(path.name)
            wanted["load_merged_cells"] |= b"mergeCell " in sheet
            wanted["load_hyperlinks"] |= b"hyperlink " in sheet
        return book.namelist(), wanted


def _layout(sheet: CalamineSheet, path: Path, parts: list[str], loaded: dict[str, bool]) -> Layout:
    layout = Layout()
    if loaded["load_merged_cells"]:
        layout.merged = {(row + 1, column): last + 1 for (row, column), (last, _right) in sheet.merged_cell_ranges}
    for link in sheet.hyperlinks if loaded["load_hyperlinks"] else ():
        if link.target:
            layout.links[link.range[0][0] + 1, link.range[0][1]] = link.target
    if "xl/workbook.xml" in parts:
        add_xlsx_layout(layout, path, sheet.name)
    elif "content.xml" in parts:
        add_ods_layout(layout, path, sheet.name)
    return layout


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        # The rows start at the top of the sheet, but the columns at the first that is used.
        margin = [""] * sheet.start[1]
        for number, cells in enumerate(sheet.iter_rows(), 1):
            yield number, margin + [cell if type(cell) is str else _text(cell) for cell in cells]


def _text(value: object) -> str:
    match value:
        case float():
            return str(int(value)) if value.is_integer() else f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)
