"""A table of paintings, read into records. Needs no database."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from museum.dates import LATEST, read_years
from museum.dimensions import Size, read_dimensions, read_length, unit_in, width_first
from museum.importing.fields import LIST_FIELDS, TEXT_FIELDS
from museum.importing.parsing.artists import Convention, convention_of, label_of, makers_in, slots_of, unique
from museum.importing.parsing.columns import (
    Sheet,
    fallback_columns,
    field_for,
    list_columns,
    map_columns,
    missing_title,
    plain_year,
)
from museum.importing.parsing.export_keys import KEY_COLUMN, read_key
from museum.importing.parsing.headings import WEAK_RANK, ranked_field
from museum.importing.parsing.labels import chosen_labels, known_labels
from museum.importing.parsing.lists import separators_of, split_names
from museum.importing.parsing.status_columns import status_columns, strictest
from museum.importing.parsing.statuses import kind_of_heading, status_named
from museum.importing.records import ImportRefused, Record, RowProblem, TableChoices, Unused
from museum.importing.sources.files import Folder, is_image_name
from museum.importing.sources.image_finder import ImageFinder
from museum.importing.sources.row_images import ImageCell, attach_images
from museum.importing.tables import Row, Table, read_table
from museum.importing.tables.cells import is_blank, tidy, unprotect, whole_number
from museum.text import fold

MAX_ROWS = 500_000
MAX_CELLS = 40_000_000
_TOTAL = re.compile(r"(grand )?(total|totaal|totale|gesamt|summe)\W*(\d+ ?\w*)?", re.IGNORECASE)


def read_catalogue(
    path: Path, *, images: Path | None = None, mapping: Mapping[str, str] | None = None, need_title: bool = True
) -> Iterator[Record | RowProblem]:
    """A table's rows, with the images that lie beside it or in `images`. Raises ImportRefused."""
    return Catalogue(path, finder_beside(path, images), TableChoices(mapping or {})).read(need_title=need_title)


def finder_beside(table: Path, images: Path | None) -> ImageFinder:
    given, beside = [Folder(images)] if images else [], Folder(table.parent)
    return ImageFinder([*((files, "") for files in given), (beside, ""), (beside, "images")], given)


class Catalogue:
    """A table whose `columns` have been recognised, or `chosen` by hand through `mapping`."""

    def __init__(self, path: Path, finder: ImageFinder, choices: TableChoices) -> None:
        self.finder = finder
        self.chosen = {field_for(field): column.strip() for field, column in choices.mapping.items()}
        headings = {fold(name) for name in self.chosen.values() if not re.fullmatch(r"#?\d*", name)}
        table = read_table(path, lambda cell: _is_heading(cell) or fold(cell) in headings, choices.encoding)
        self.table = table
        rows = _rows_within_limits(table, path.name)
        self._too_many_cells = {number for number, cells in rows if table.header and len(cells) > table.width}
        self.sheet = Sheet(table.header, rows)
        self.notes = table.notes
        self._noted_missing_unit = False
        self.label_columns = chosen_labels(self.sheet, choices)
        self.columns = map_columns(self.sheet, self.chosen, self.label_columns)
        self._fallbacks = fallback_columns(self.sheet, self.columns, self.chosen)
        self._too_many_cells |= {number for number, cells in rows if number in table.padded and self._is_shifted(cells)}
        names = [fold(heading).replace(" ", "_") for heading in table.header]
        if KEY_COLUMN in names:
            own = [KEY_COLUMN, *(field for field in LIST_FIELDS if field in names and field not in self.chosen)]
            self.columns |= {field: names.index(field) for field in own}
        self._read_statuses(is_export=KEY_COLUMN in names)
        self._lists = {field: self._list_layout(field, table) for field in LIST_FIELDS if field in self.columns}
        self.label_columns |= known_labels(self.sheet, choices, {*self.columns.values(), *self.label_columns})

    def _read_statuses(self, *, is_export: bool) -> None:
        # "Tags" that say "draft" or "private" hold their rows back, and are then no subjects.
        guessed = [] if is_export else [field for field in LIST_FIELDS if field not in self.chosen]
        lists = {field: self.columns.pop(field) for field in guessed if field in self.columns}
        self._statuses = status_columns(self.sheet, self.columns, by_hand="status" in self.chosen, is_export=is_export)
        places = [column.place for column in self._statuses]
        self.columns |= {field: place for field, place in lists.items() if place not in places}
        if places and "status" not in self.chosen:
            self.columns["status"] = places[0]

    def _list_layout(self, field: str, table: Table) -> tuple[list[int], str]:
        """The columns of a field of several names, and the separators within their cells."""
        columns = list_columns(self.sheet, self.columns, field)
        if self.sheet.heading(columns[0]) in table.lists:
            return columns, "|"
        cells = [row[column] for _number, row in self.sheet.rows for column in columns if row[column]]
        separators = separators_of(cells, commas=len(columns) == 1)
        return columns, separators + (";" if KEY_COLUMN in self.columns else "")

    def read(self, *, need_title: bool = True) -> Iterator[Record | RowProblem]:
        titled = "title" in self.columns and any(cells[self.columns["title"]] for _number, cells in self.sheet.rows)
        if need_title and not titled and KEY_COLUMN not in self.columns:
            raise missing_title(self.sheet)
        return (self._record(number, cells) for number, cells in self.sheet.rows)

    def unused(self) -> list[Unused]:
        """The columns that hold something and fill no field."""
        used = {*self.columns.values(), *self._fallbacks.values(), *self.label_columns}
        used |= {each.place for each in self._statuses} | {at for columns, _ in self._lists.values() for at in columns}
        spare = ((at, self.sheet.values(at)) for at in range(self.sheet.width) if at not in used)
        return [Unused("column", self.sheet.describe(at), values[0][:80], at) for at, values in spare if values]

    def _is_shifted(self, cells: list[str]) -> bool:
        """The date or the image stands one cell right of its column."""
        tests: dict[str, Callable[[str], object]] = {"date": lambda cell: read_years(cell)[0], "image": is_image_name}
        return any(
            not fits(cells[at]) and any(map(fits, cells[at + 1 : at + 2]))
            for field, fits in tests.items()
            if (at := self.columns.get(field)) is not None
        )

    def _record(self, number: int, cells: list[str]) -> Record | RowProblem:
        if number in self._too_many_cells:
            return RowProblem(
                number, _("It has more cells than the header. Put quotation marks round text that holds the separator.")
            )
        texts = {field: tidy(unprotect(cells[column])) for field, column in self.columns.items()}
        for field, column in self._fallbacks.items():
            texts[field] = texts[field] or tidy(unprotect(cells[column]))
        if not self._is_painting(texts, cells):
            return RowProblem(number, _("It does not describe a painting, and was left out."))
        own = (
            {}
            if KEY_COLUMN not in texts
            else dict(zip(self.sheet.header, map(tidy, map(unprotect, cells)), strict=False))
        )
        export_key = read_key(own | texts)
        if not export_key:
            texts |= {field: "" for field, text in texts.items() if field not in ("title", "ref") and is_blank(text)}
            if "date" in texts:
                texts["date"] = whole_number(texts["date"])
        ref = texts.get("ref", "").removesuffix(self._ref_suffix)
        values: dict[str, Any] = {field: texts.get(field) for field in TEXT_FIELDS}
        for field, (columns, separators) in self._lists.items():
            values[field] = [name for at in columns for name in split_names(tidy(unprotect(cells[at])), separators)]
        record = Record(number, "" if ref in self._placeholder_refs else ref, **values)
        record.export_key, record.export_cells = export_key, own | texts if export_key else {}
        record.visibility = strictest(self._statuses, cells)
        if export_key and record.visibility and record.visibility.status != status_named(texts.get("status", "")):
            # A column that was added to the export overrules its own.
            record.export_key = replace(export_key, untouched=export_key.untouched - {"status"})
        self._read_artist(record, texts)
        if record.artist is not None and not export_key:
            makers = unique(maker for slot in slots_of(record.artist) for maker in makers_in(slot, self._convention))
            if len(makers) == 1:
                record.artist_dates = record.artist_dates or makers[0].dates or record.artist_dates
                makers = [replace(makers[0], dates=record.artist_dates or "")]
            record.makers, record.artist = makers, label_of(makers)
        record.label_values = {name: tidy(unprotect(cells[at])) for at, name in self.label_columns.items()}
        self._read_years(record, texts)
        self._read_size(record, texts)
        attach_images(record, [ImageCell(texts.get("image", ""))], self.finder, self.table.pictures.get(number, []))
        return record

    def _is_painting(self, texts: dict[str, str], cells: list[str]) -> bool:
        """Not a total, a footnote, or the tail of a cell that was broken across rows."""
        if texts.get("image") or texts.get(KEY_COLUMN):
            return True
        title, alone = texts.get("title", ""), len(texts.keys() - {"status"}) > 2 and cells.count("") == len(cells) - 1
        if _TOTAL.fullmatch(next(cell for cell in cells if cell)) and not texts.get("artist"):
            return False
        if title:
            return not (alone and cells[0] and "ref" in texts)
        return not alone and not is_blank(texts.get("ref", texts.get("artist", "")))

    @cached_property
    def _ref_suffix(self) -> str:
        """The ".0" that some programs add to numbers, if every identifier has it: 1962.0 may stand beside 1962.1."""
        refs = self.sheet.values(self.columns["ref"]) if "ref" in self.columns else []
        return ".0" if len(refs) > 1 and all(whole_number(ref) != ref for ref in refs) else ""

    @cached_property
    def _placeholder_refs(self) -> set[str]:
        """One painting may be numbered NA, but several are simply unnumbered."""
        refs = Counter(cells[self.columns["ref"]] for _number, cells in self.sheet.rows if "ref" in self.columns)
        return {ref for ref, count in refs.items() if count > 1 and is_blank(ref.strip("?"))}

    @cached_property
    def _convention(self) -> Convention:
        return convention_of(self.sheet.values(self.columns["artist"]) if "artist" in self.columns else [])

    def _read_artist(self, record: Record, texts: dict[str, str]) -> None:
        surname = texts.get("artist_surname", record.artist)
        if surname is not None and "artist" not in self.chosen and (not record.artist or "artist_surname" not in texts):
            given = texts.get("artist_given", "")
            record.artist = surname if given in surname else f"{given} {surname}".strip()

    def _read_years(self, record: Record, texts: dict[str, str]) -> None:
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

    @cached_property
    def _units(self) -> dict[str, float | None]:
        fields = [field for field in ("dimensions", "height_cm", "width_cm") if field in self.columns]
        return {field: unit_in(self.sheet.heading(self.columns[field])) for field in fields}

    def _read_size(self, record: Record, texts: dict[str, str]) -> None:
        """Columns that state their unit, else the wording. Bare numbers could be inches, so they are not read."""
        row_unit = unit_in(texts["unit"]) if "unit" in texts else None
        written: Size = None, None
        if record.dimensions:
            written = read_dimensions(record.dimensions, self._units["dimensions"] or row_unit)
            if width_first(self.sheet.heading(self.columns["dimensions"])) and not width_first(record.dimensions):
                written = written[::-1]
        sides = []
        for field in filter(texts.get, ("height_cm", "width_cm")):
            # A column that was chosen by hand is taken to be in centimetres.
            assumed = None if any(written) else row_unit or (1 if field in self.chosen else None)
            sides.append(read_length(texts[field], self._units[field] or assumed))
        if len(sides) == 2 and all(sides):
            record.height_cm, record.width_cm = sides
            if record.dimensions is None:
                record.dimensions = f"{sides[0]:g} × {sides[1]:g} cm"
        elif any(written):
            record.height_cm, record.width_cm = written
        elif len(sides) == 2 and not self._noted_missing_unit:
            self._noted_missing_unit = True
            message = _("Some heights and widths were not read, first on row %(row)d. They need a unit: “Height (cm)”.")
            self.notes.append(message % {"row": record.row})


def _is_heading(cell: str) -> bool:
    # Words such as "Private" and "Theme 2" are as likely to be values, and so say nothing of where the header is.
    field, rank = ranked_field(cell) or ("", 0)
    if field in LIST_FIELDS:
        return rank < WEAK_RANK and not re.search(r"\d", cell)
    return bool(field or (kind_of_heading(cell) and not status_named(cell)))


def _rows_within_limits(table: Table, name: str) -> list[Row]:
    limit = min(MAX_ROWS, MAX_CELLS // max(len(table.header), 1))
    rows = list(islice(table.rows, limit + 1))
    if not rows:
        raise ImportRefused(_("%(name)s has no rows of paintings.") % {"name": name})
    if len(rows) > limit or len(rows) * max(len(cells) for _number, cells in rows) > MAX_CELLS:
        raise ImportRefused(
            _("%(name)s has over %(rows)s rows or %(cells)s cells. Split it into several files.")
            % {"name": name, "rows": f"{MAX_ROWS:,}", "cells": f"{MAX_CELLS:,}"}
        )
    return rows
