"""A table's columns, as a preview offers them."""

from collections import Counter
from itertools import islice
from typing import Any

from museum.importing.fields import COLUMN_LABELS
from museum.importing.parsing.columns import Sheet
from museum.importing.parsing.export_keys import KEY_COLUMN
from museum.importing.records import Unused
from museum.importing.sources.catalogue import Catalogue
from museum.importing.tables.cells import one_line
from museum.models import Import
from museum.text import fold

# Of a wider table, only the columns that hold something are offered.
ALL_OFFERED_UP_TO = 150
MOST_OFFERED = 1000
CELLS_SHOWN = 30


def column_choices(catalogue: Catalogue) -> list[tuple[str, str]]:
    """Each column's number, as `Import.mapping` has it, and what to call it."""
    sheet = catalogue.sheet
    shown = list(range(sheet.width))
    if sheet.width > ALL_OFFERED_UP_TO:
        filled = {column for _row, cells in sheet.rows[:200] for column, cell in enumerate(cells) if cell}
        shown = sorted({*sorted(filled)[:MOST_OFFERED], *catalogue.columns.values(), *catalogue.languages.used})
    return [(f"#{n + 1}", sheet.describe(n) if sheet.heading(n) else f"{n + 1}: {sheet.describe(n)}") for n in shown]


def first_cells(sheet: Sheet) -> dict[str, Any]:
    def shown(cells: list[str]) -> list[str]:
        return [one_line(cell[:100]) for cell in cells[:CELLS_SHOWN]]

    return {"header": shown(sheet.header), "cells": [shown(cells) for _number, cells in sheet.rows[:3]]}


def spare_columns(run: Import, catalogue: Catalogue, unused: list[Unused]) -> list[dict[str, Any]]:
    """The columns that fill a label field, and those that could. `key` is theirs in `Import.label_columns`."""
    sheet = catalogue.sheet
    examples = {each.column: each.remark for each in unused[:MOST_OFFERED] if each.column is not None}
    adding = _adding_columns(catalogue, unused)
    examples |= {at: one_line("".join(sheet.values(at)[:1]))[:80] for at in (*catalogue.label_columns, *adding)}
    headings = Counter(map(fold, sheet.header))
    columns = []
    for at in sorted(examples):
        heading = one_line(sheet.heading(at))
        # A heading outlasts the upload of a corrected file, and a number outlasts a change of encoding.
        is_plain = heading.isascii() and heading[:1].isalpha() and headings[fold(heading)] == 1
        key, label = heading if is_plain else f"#{at + 1}", catalogue.label_columns.get(at, "")
        column = {"number": at + 1, "key": key, "heading": heading[:100], "example": examples[at], "label": label}
        columns.append(column | {"is_choice": not label or key in run.label_columns, "adds": at in adding})
    return columns


def _adding_columns(catalogue: Catalogue, unused: list[Unused]) -> set[int]:
    """Those that are read with a field's own column, such as a maker's role. An export has only its own."""
    if KEY_COLUMN in catalogue.columns:
        return set()
    shown = {at for field, at in catalogue.columns.items() if field in COLUMN_LABELS} | catalogue.languages.used
    others = set(range(catalogue.sheet.width)) - shown - {each.column for each in unused} - set(catalogue.label_columns)
    filled = (at for at in sorted(others) if any(map(fold, catalogue.sheet.values(at))))
    return set(islice(filled, MOST_OFFERED))
