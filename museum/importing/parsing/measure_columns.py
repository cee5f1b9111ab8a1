"""The columns of a table that give each painting's years and size."""

import re
from collections.abc import Collection, Mapping
from datetime import date, timedelta

from django.utils.translation import gettext as _

from museum.dates import LATEST, read_years
from museum.dimensions import Size, read_dimensions, read_length, speaks_of_frame, unit_in, width_first
from museum.importing.parsing.columns import Columns, Sheet, is_address, plain_year
from museum.importing.records import Record
from museum.importing.tables.cells import whole_number

_DAY_ZERO = date(1899, 12, 30)
# Numbers above any year that are still no day: Buddhist and Hebrew years, and a placeholder.
_OTHER_YEARS = re.compile(r"2[3-6]\d\d|5[5-8]\d\d|9999")
# Databases write a year as its first midnight.
_MIDNIGHT = re.compile(r"\+?(-?)0*(\d{1,4})(?:-0[01]-0[01]|(-\d\d-\d\d))[T ]00:00(?::00(?:\.0+)?)?(?:Z|\+00:?00)?")
# "Support: 375 x 279 mm", where other columns may hold the frame's size or the sides in another order.
_NAMES_ITS_PART = re.compile(r"[^\W\d]{4}\)?: ?\d")


class MeasureColumns:
    def __init__(self, sheet: Sheet, columns: Columns, chosen: Collection[str], notes: list[str]) -> None:
        self._chosen, self._notes = chosen, notes
        self._noted: set[str] = set()
        sizes = [field for field in ("dimensions", "height_cm", "width_cm") if field in columns]
        self._units: dict[str, float | None] = {field: unit_in(sheet.heading(columns[field])) for field in sizes}
        self._width_first = "dimensions" in columns and width_first(sheet.heading(columns["dimensions"]))
        self._last_day = (date.today() - _DAY_ZERO).days
        dates = map(whole_number, sheet.values(columns["date"])) if "date" in columns else []
        numbers = [text for text in dates if re.fullmatch(r"[0-9]{1,5}", text)]
        days = [text for text in numbers if int(text) > LATEST and not _OTHER_YEARS.fullmatch(text)]
        self._counts_days = bool(days) and 2 * len(days) >= len(numbers)

    def date_in(self, text: str, row: int) -> str:
        """As a label would word what a spreadsheet or a database wrote."""
        text = whole_number(text)
        if text in ("0", "0000") or is_address(text):  # An address is Wikidata's "unknown value".
            return ""
        if len(text) > 15 and (midnight := _MIDNIGHT.fullmatch(text)):
            return "".join(midnight.groups(""))
        if not (len(text) <= 5 and text.isascii() and text.isdigit() and 0 < int(text) <= self._last_day):
            return text
        if int(text) < 10_000 and (not self._counts_days or 1000 <= int(text) <= LATEST):
            return text
        day = (_DAY_ZERO + timedelta(int(text))).isoformat()
        message = _("Some dates are a spreadsheet's day numbers, first on row %(row)d: %(number)s was read as %(day)s.")
        self._note(message, row=row, number=text, day=day)
        return day

    def read_years(self, record: Record, texts: Mapping[str, str]) -> None:
        """The museum's own years, unless the wording of the date contradicts them."""
        first, last = (plain_year(texts.get(field, "")) or None for field in ("year_from", "year_to"))
        if first is None and last is None:
            return
        written = read_years(record.date or "")
        paired = first is not None and last is not None
        first, last = first or last or 0, last or first or 0
        agrees = written[0] is None or (paired and first <= written[1] and written[0] <= last)
        if first <= last <= LATEST and (agrees or record.export_key):
            record.year_from, record.year_to = first, last
            if record.date is None:
                record.date = str(first) if first == last else f"{first}–{last}"

    def read_size(self, record: Record, texts: Mapping[str, str]) -> None:
        """Columns that state their unit, else the wording. Bare numbers could be inches, so they are not read."""
        row_unit = unit_in(texts["unit"]) if "unit" in texts else None
        written: Size = None, None
        if record.dimensions:
            written = read_dimensions(record.dimensions, self._units["dimensions"] or row_unit)
            if self._width_first and not width_first(record.dimensions):
                written = written[::-1]
        sides = []
        for field in filter(texts.get, ("height_cm", "width_cm")):
            # A column that was chosen by hand is taken to be in centimetres.
            assumed = None if any(written) else row_unit or (1 if field in self._chosen else None)
            sides.append(read_length(texts[field], self._units[field] or assumed))
        is_guess = not record.export_key and "height_cm" not in self._chosen
        text = record.dimensions or ""
        if sides and is_guess and _NAMES_ITS_PART.search(text) and (any(written) or speaks_of_frame(text)):
            record.height_cm, record.width_cm = written
        elif len(sides) == 2 and all(sides):
            record.height_cm, record.width_cm = sides
            if record.dimensions is None:
                record.dimensions = f"{sides[0]:g} × {sides[1]:g} cm"
        elif any(written):
            record.height_cm, record.width_cm = written
        elif len(sides) == 2:
            message = _("Some heights and widths were not read, first on row %(row)d. They need a unit: “Height (cm)”.")
            self._note(message, row=record.row)

    def _note(self, message: str, **details: object) -> None:
        if message not in self._noted:
            self._noted.add(message)
            self._notes.append(message % details)
