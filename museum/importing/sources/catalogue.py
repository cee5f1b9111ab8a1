"""A table of paintings, read into records. Needs no database."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from pathlib import Path

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from museum.dates import read_years
from museum.importing.fields import LIST_FIELDS
from museum.importing.parsing.columns import Sheet, missing_title, said_in
from museum.importing.parsing.headings import WEAK_RANK, ranked_field
from museum.importing.parsing.language_marks import marked
from museum.importing.parsing.layout import Layout
from museum.importing.parsing.row_reader import RowReader
from museum.importing.parsing.statuses import kind_of_heading, status_named
from museum.importing.parsing.works import Work, works_of
from museum.importing.records import ImportRefused, Record, RowProblem, TableChoices, Unused
from museum.importing.sources.files import Folder, is_image_name
from museum.importing.sources.image_finder import ImageFinder
from museum.importing.sources.row_images import ImageCell, attach_images
from museum.importing.tables import ObjectFiles, Row, Table, read_table
from museum.text import fold

MAX_ROWS = 500_000
MAX_CELLS = 40_000_000
# A table with no title column and more unread columns than this probably has its titles in one of them.
MOST_UNUSED_IN_UPDATE = 2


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

    def __init__(self, path: Path | ObjectFiles, finder: ImageFinder, choices: TableChoices) -> None:
        self.finder = finder
        headings = {fold(name) for name in choices.mapping.values() if not re.fullmatch(r"#?\d*", name.strip())}
        table = read_table(path, lambda cell: _is_heading(cell) or fold(cell) in headings, choices.encoding)
        self.table, self.notes = table, table.notes
        rows = _rows_within_limits(table, path.name)
        self._too_many_cells = {number for number, cells in rows if table.header and len(cells) > table.width}
        self.sheet = Sheet(table.header, rows)
        self._layout = layout = Layout(self.sheet, choices, table)
        self.chosen, self.columns, self.label_columns = layout.chosen, layout.columns, layout.labels
        self.languages = layout.languages
        self._too_many_cells |= {number for number, cells in rows if number in table.padded and self._is_shifted(cells)}
        self._known_refs = choices.known_refs
        self._reader = RowReader(layout, self.notes)
        if layout.is_export:
            self._works = [Work([row]) for row in rows]
        else:
            self._works = works_of(self.sheet, self.columns, self._too_many_cells, self.notes)

    def read(self, *, need_title: bool = True) -> Iterator[Record | RowProblem]:
        """A table with no titles may only update paintings, by their identifiers. Raises MappingNeeded."""
        places = (
            [self.columns["title"], *self.languages.places.get("title", {}).values()] if "title" in self.columns else []
        )
        titled = any(cells[at] for at in places for _number, cells in self.sheet.rows)
        return self._records(None if titled or self._layout.is_export or not need_title else self._updated_refs())

    def unused(self) -> list[Unused]:
        return self._layout.unused()

    def _updated_refs(self) -> Counter[str]:
        """How many paintings have each of the table's identifiers."""
        cells = self.sheet.distinct(self.columns["ref"]) if "ref" in self.columns else ()
        refs = set(map(self._reader.ref_in, cells))
        known = Counter(ref for ref in (self._known_refs if refs else ()) if ref in refs)
        if not known or 2 * len(known) < len(refs) or len(self.unused()) > MOST_UNUSED_IN_UPDATE:
            raise missing_title(self.sheet)
        return known

    def _records(self, only_refs: Counter[str] | None) -> Iterator[Record | RowProblem]:
        numbers = [self.columns[field] for field in ("ref", "inventory_number") if field in self.columns]
        identifiers = (self._reader.ref_in(row[at]) for at in numbers for _number, row in self.sheet.rows)
        self.finder.expect(
            identifiers, (row[each.place] for each in self._layout.images for _n, row in self.sheet.rows)
        )
        for work in self._works:
            number = work.number
            if number in self._too_many_cells:
                message = _(
                    "It has more cells than the header. Put quotation marks round text that holds the separator."
                )
                yield RowProblem(number, message)
            elif not (record := self._reader.read(work)):
                yield RowProblem(number, _("It does not describe a painting, and was left out."))
            elif only_refs is not None and only_refs[record.ref] != 1:
                yield RowProblem(number, _why_not_updated(record.ref, only_refs[record.ref]))
            elif _is_bare_withdrawal(record, work):
                yield self._withdrawal(record)
            else:
                yield from self._with_images(record, work)

    def _withdrawal(self, record: Record) -> Record | RowProblem:
        if record.ref not in self._stored_refs:
            return RowProblem(record.row, _("“%s” is withdrawn, and the museum does not have it.") % record.ref[:80])
        bare = Record(record.row, record.ref)
        bare.visibility = record.visibility
        return bare

    @cached_property
    def _stored_refs(self) -> set[str]:
        return set(self._known_refs)

    def _with_images(self, record: Record, work: Work) -> Iterator[Record | RowProblem]:
        hidden = self.table.hidden
        private = {number for number, cells in work.parts if number in hidden or self._reader.is_marked_hidden(cells)}
        # Each image once, with its caption.
        named: dict[str, str | None] = {}
        for _number, cells in work.rows:
            self._add_images(named, cells, None)
        for cells in (cells for number, cells in work.parts if number not in private):
            self._add_images(named, cells, said_in(cells[self.columns["title"]]) if "title" in self.columns else None)
        pasted = [each for number, _cells in work.rows for each in self.table.pictures.get(number, [])]
        attach_images(record, [ImageCell(*each) for each in named.items()] or [ImageCell("")], self.finder, pasted)
        if hidden and any(number in hidden for number, _cells in work.rows):
            record.held_back = _("Its row is hidden in the sheet.")
        yield record
        for number in sorted(private):
            yield RowProblem(number, _("This part of a work is not public, so its image was left out."))

    def _add_images(self, named: dict[str, str | None], cells: list[str], title: str | None) -> None:
        for place, captions, view in self._layout.images:
            if text := said_in(cells[place]):
                caption = view if captions is None else said_in(cells[captions])
                named.setdefault(text, caption or title or caption)

    def _is_shifted(self, cells: list[str]) -> bool:
        """The date or the image stands one cell right of its column."""
        tests: dict[str, Callable[[str], object]] = {"date": lambda cell: read_years(cell)[0], "image": is_image_name}
        return any(
            not fits(cells[at]) and any(map(fits, cells[at + 1 : at + 2]))
            for field, fits in tests.items()
            if (at := self.columns.get(field)) is not None
        )


def _is_bare_withdrawal(record: Record, work: Work) -> bool:
    """It has only an identifier and a status, as a deleted OAI record has. Its empty cells empty nothing."""
    is_withdrawn = record.visibility and record.visibility.status == "withdrawn"
    return bool(is_withdrawn and record.ref and not record.title and sum(map(bool, work.rows[0][1])) == 2)


def _why_not_updated(ref: str, paintings: int) -> str:
    if paintings:
        message = _("Several paintings have the identifier “%(ref)s”. Add the titles, or say which list this updates.")
    else:
        message = _("It has no title, and no painting has the identifier “%(ref)s”, so it was left out.")
    return message % {"ref": ref[:80]}


def _is_heading(cell: str) -> bool:
    # Words such as "Private" and "Theme 2" are as likely to be values, and so say nothing of where the header is.
    found = marked(cell)
    field, rank = ranked_field(found.bare if found else cell) or ("", 0)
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
            % {"name": name, "rows": intcomma(MAX_ROWS), "cells": intcomma(MAX_CELLS)}
        )
    return rows
