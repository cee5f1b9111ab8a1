"""The columns of a table that say which rows are for the public. A row is public only if none of them objects."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from museum.importing.parsing.columns import Columns, Sheet
from museum.importing.parsing.statuses import (
    ColumnKind,
    holds_remarks,
    is_vague,
    kind_of_heading,
    kind_of_sentence,
    may_cite,
    may_hold_text,
    names_other_subject,
    read_answer,
    read_status,
    speaks_of_secrecy,
    status_named,
)
from museum.importing.records import Visibility
from museum.importing.tables.cells import is_blank, unprotect

_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:|20\d\d-\d\d-\d\d$")
_CITATION = re.compile(r"(?!.*\b(not?|until|after|embargo\w*)\b).*\b\d{4}\b", re.IGNORECASE)
_CELLS_TRIED = 50
_STRICTNESS = ["hung", "draft", "withdrawn"]


@dataclass(frozen=True)
class StatusColumn:
    place: int
    heading: str
    kind: ColumnKind
    # What an empty cell means; None if it says nothing.
    when_empty: str | None

    def read(self, cells: list[str]) -> Visibility | None:
        cell = unprotect(cells[self.place])
        details = {"column": self.heading, "cell": cell[:60]}
        if not cell:
            return Visibility(self.when_empty, _("Its “%(column)s” is empty.") % details) if self.when_empty else None
        if status := _status(cell, self.kind):
            return Visibility(status, _("Its “%(column)s” says “%(cell)s”.") % details)
        if self.kind is ColumnKind.REMARK:
            return None
        return Visibility(
            "draft", _("Its “%(column)s” says “%(cell)s”, which was not understood.") % details, understood=False
        )


def status_columns(sheet: Sheet, columns: Columns, *, by_hand: bool, is_export: bool) -> list[StatusColumn]:
    """The first is the one that a curator is shown. A choice made `by_hand` replaces that one, and no other."""
    found = [
        _column(sheet, place, kind) for place in range(sheet.width) if (kind := _kind_of_column(sheet, place, columns))
    ]
    # Some systems export every column that they could have, filled or not.
    found = [column for column in found if _distinct(sheet, column.place)] or found
    # One that cannot be read is the likeliest to be about something else.
    found.sort(key=lambda column: all(_status(value, column.kind) for value in _distinct(sheet, column.place)))
    found += [StatusColumn(place, sheet.describe(place), ColumnKind.REMARK, None) for place in _objecting_notes(sheet)]
    if is_export:
        # Rows that are added to an export need no status.
        own = [replace(column, when_empty=None) for column in found if column.heading.lower() == "status"]
        found = own + [column for column in found if column.heading.lower() != "status"]
    if not by_hand:
        return found
    chosen = [columns["status"]] if "status" in columns else []
    others = [column for column in found[1:] if column.place not in chosen]
    own = [_column(sheet, place, kind_of_heading(sheet.heading(place)) or ColumnKind.STATUS) for place in chosen]
    return own + others


def strictest(columns: list[StatusColumn], cells: list[str]) -> Visibility | None:
    return _strictest(column.read(cells) for column in columns)


def stated_status(statements: Iterable[tuple[str, str]]) -> Visibility | None:
    """From one record's labels and values. Beside no other rows, a value that cannot be read is taken for prose."""
    return _strictest(
        StatusColumn(0, label, kind, None).read([value])
        for label, value in statements
        if (kind := kind_of_heading(label)) and read_status(value, kind)
    )


def _strictest(visibilities: Iterable[Visibility | None]) -> Visibility | None:
    return max(filter(None, visibilities), key=lambda visibility: _STRICTNESS.index(visibility.status), default=None)


def _status(cell: str, kind: ColumnKind) -> str | None:
    if kind is ColumnKind.HIDDEN and is_blank(cell):
        return "hung"
    # Content systems give a record a time when it is published, and drafts none.
    if kind is ColumnKind.PUBLIC and _TIMESTAMP.match(cell):
        return "hung" if cell[:10] <= timezone.now().date().isoformat() else "draft"
    return read_status(cell, kind)


def _objecting_notes(sheet: Sheet) -> list[int]:
    remarks = (place for place in range(sheet.width) if holds_remarks(sheet.heading(place)))
    return [
        place for place in remarks if any(read_status(value, ColumnKind.REMARK) for value in _distinct(sheet, place))
    ]


def _kind_of_column(sheet: Sheet, place: int, columns: Columns) -> ColumnKind | None:
    heading = sheet.heading(place)
    if not (kind := kind_of_heading(heading)):
        return None if place in columns.values() else _kind_by_cells(sheet, place)
    values = _distinct(sheet, place)
    if any(_status(value, kind) for value in values):
        return kind
    cites = values and may_cite(heading) and all(map(_CITATION.match, values))
    return None if cites or may_hold_text(heading) else kind


def _kind_by_cells(sheet: Sheet, place: int) -> ColumnKind | None:
    """A heading that is not known counts only if its cells read as statuses."""
    heading = sheet.heading(place)
    if (kind := kind_of_sentence(heading)) and any(_status(value, kind) for value in _distinct(sheet, place)):
        return kind
    # Yes or no under "Confidential loan", unlike the prose under "Confidential notes".
    if speaks_of_secrecy(heading) and {True} <= set(map(read_answer, sheet.values(place))) <= {True, False}:
        return ColumnKind.HIDDEN
    if names_other_subject(heading):
        return None
    return ColumnKind.STATUS if _holds_statuses(sheet, place, vague=is_vague(heading)) else None


def _holds_statuses(sheet: Sheet, place: int, *, vague: bool) -> bool:
    """Under a heading that is not known, words such as "draft" and "private" still mark a status column."""
    if vague:
        values = _distinct(sheet, place)
        return any(map(status_named, values)) or any(read_status(each, ColumnKind.STATUS) == "draft" for each in values)
    filled = (cells[place] for _row, cells in sheet.rows if cells[place])
    first = [status_named(cell) for cell in islice(filled, _CELLS_TRIED)]
    if 2 * first.count(None) >= len(first):
        return False
    return bool({status_named(value) for value in _distinct(sheet, place)} - {"hung", None})


def _distinct(sheet: Sheet, place: int) -> set[str]:
    return {unprotect(cells[place]) for _row, cells in sheet.rows if cells[place]}


def _column(sheet: Sheet, place: int, kind: ColumnKind) -> StatusColumn:
    if kind is ColumnKind.HIDDEN:
        when_empty: str | None = "hung"
    else:
        # Where only the exceptions are marked, as "private", an empty cell is no objection.
        values = _distinct(sheet, place)
        only_exceptions = all(status_named(value) in ("draft", "withdrawn") for value in values)
        when_empty = None if only_exceptions and kind is ColumnKind.STATUS else "draft"
    return StatusColumn(place, sheet.describe(place), kind, when_empty)
