"""The columns of a table that say which rows are for the public. A row is public only if none of them objects."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from museum.importing.cells import unprotect
from museum.importing.columns import Columns, Sheet, is_address
from museum.importing.records import Marking
from museum.importing.wording.statuses import Asks, asked_by, is_vague, read_status, status_named

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:")
_YEAR = re.compile(r"\b\d{4}\b")
_STRICTNESS = ["hung", "draft", "withdrawn"]


@dataclass(frozen=True)
class StatusColumn:
    place: int
    heading: str
    asks: Asks
    # What an empty cell means; None if it says nothing.
    when_empty: str | None

    def read(self, cells: list[str]) -> Marking | None:
        cell = unprotect(cells[self.place])
        details = {"column": self.heading, "cell": cell[:60]}
        if not cell:
            return Marking(self.when_empty, _("Its “%(column)s” is empty.") % details) if self.when_empty else None
        if status := _status(cell, self.asks):
            return Marking(status, _("Its “%(column)s” says “%(cell)s”.") % details)
        return Marking("draft", _("Its “%(column)s” says “%(cell)s”, which was not understood.") % details, unread=True)


def status_columns(sheet: Sheet, columns: Columns, *, by_hand: bool, is_export: bool) -> list[StatusColumn]:
    """`by_hand` says that somebody chose the column, or chose to have none."""
    if is_export and not by_hand:
        # Rows that are added to an export need no status.
        places = [place for place, heading in enumerate(sheet.header) if heading.lower() == "status"]
        own = [StatusColumn(place, sheet.heading(place), Asks.STATUS, None) for place in places]
        others = status_columns(sheet, columns, by_hand=False, is_export=False)
        return own + [column for column in others if column.place not in places]
    if by_hand:
        chosen = [columns["status"]] if "status" in columns else []
        return [_column(sheet, place, asked_by(sheet.heading(place)) or Asks.STATUS) for place in chosen]
    free = [place for place in range(sheet.width) if place not in columns.values()]
    found = [_column(sheet, place, asks) for place in free if (asks := _asked(sheet, place))]
    # Some systems export every column that they could have, filled or not.
    return [column for column in found if any(cells[column.place] for _row, cells in sheet.rows)] or found


def strictest(columns: list[StatusColumn], cells: list[str]) -> Marking | None:
    markings = [marking for column in columns if (marking := column.read(cells))]
    return max(markings, key=lambda marking: _STRICTNESS.index(marking.status), default=None)


def _status(cell: str, asks: Asks) -> str | None:
    # Content systems stamp a record when it is published, and leave drafts unstamped.
    return "hung" if asks is Asks.PUBLIC and _MOMENT.match(cell) else read_status(cell, asks)


def _asked(sheet: Sheet, place: int) -> Asks | None:
    heading = sheet.heading(place)
    if not (asks := asked_by(heading)):
        return Asks.STATUS if _holds_statuses(sheet, place, vague=is_vague(heading)) else None
    values = _distinct(sheet, place)
    # "Website" may hold addresses, and "Published" the books that show the painting.
    if asks is not Asks.HIDDEN and values and not any(_status(value, asks) for value in values):
        cites = [is_address(value) or (bool(_YEAR.search(value)) and "stat" not in heading.lower()) for value in values]
        return None if all(cites) else asks
    return asks


def _holds_statuses(sheet: Sheet, place: int, *, vague: bool) -> bool:
    """Under a heading that is not known, the words "draft" and "private" speak for themselves."""
    if vague:
        values = _distinct(sheet, place)
        return any(map(status_named, values)) or {read_status(value, Asks.STATUS) for value in values} >= {"draft"}
    statuses = set()
    for _row, cells in sheet.rows:
        if cells[place]:
            statuses.add(status_named(cells[place]))
            if None in statuses:
                return False
    return bool(statuses - {"hung"})


def _distinct(sheet: Sheet, place: int) -> set[str]:
    return {unprotect(cells[place]) for _row, cells in sheet.rows if cells[place]}


def _column(sheet: Sheet, place: int, asks: Asks) -> StatusColumn:
    if asks is Asks.HIDDEN:
        when_empty: str | None = "hung"
    else:
        # Where only the exceptions are marked, as "private", an empty cell is no objection.
        values = _distinct(sheet, place)
        only_exceptions = all(status_named(value) in ("draft", "withdrawn") for value in values)
        when_empty = None if only_exceptions and asks is Asks.STATUS else "draft"
    return StatusColumn(place, sheet.describe(place), asks, when_empty)
