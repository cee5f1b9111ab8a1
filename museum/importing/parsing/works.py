"""Which of a table's rows make one work: a row may instead head a section, repeat another or be a part of one."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from museum.importing.parsing.columns import Columns, Sheet
from museum.importing.parsing.markup import without_html
from museum.importing.parsing.words import WORDS
from museum.importing.tables import Row
from museum.importing.tables.cells import is_blank
from museum.text import fold

_DITTO_MARKS = {'"', '""', "''", "”", "“", "„", "″", "〃", '-"-', "同上"}
_DITTO_WORDS = ("ditto", "dito", "idem", "do.", "id.", "dto.", "desgl.", "same as above", "as above")
_DITTOS = _DITTO_MARKS | {case(word) for word in _DITTO_WORDS for case in (str.lower, str.capitalize, str.upper)}
_NUMBER = re.compile(r"\d+[a-z]?|[a-z]|[ivx]+")
# Rows that differ in one of these are different works.
_OF_ONE_WORK = ("title", "date", "dimensions", "height_cm", "width_cm", "inventory_number")
_OF_NO_PAGE = ("artist", "date", "subjects", "medium")


@dataclass(slots=True)
class Work:
    # Several where the table repeats it for each of its makers, subjects or images.
    rows: list[Row]
    # The rows of its parts or sides.
    parts: Sequence[Row] = ()
    # The heading above it, where that names a room.
    room: str | None = None

    @property
    def number(self) -> int:
        return self.rows[0][0]

    @property
    def cells(self) -> list[str]:
        return self.rows[0][1]


def spell_out(sheet: Sheet, columns: Columns, rich: Collection[int]) -> None:
    """Put text in place of the sheet's HTML, and the cell above in place of each ditto."""
    # A title may be "Ditto", and a unit may be inches.
    own = {
        at: _DITTO_MARKS if name == "title" else () for name, at in columns.items() if name in ("title", "unit", "ref")
    }
    above = [""] * sheet.width
    for _number, cells in sheet.rows:
        if "&" in (whole := "".join(cells)) or "<" in whole:
            cells[:] = (
                without_html(cell, rich=at in rich) if "&" in cell or "<" in cell else cell
                for at, cell in enumerate(cells)
            )
        if "^^" in whole:  # Omeka's separator.
            cells[:] = (cell.replace("^^", "|") for cell in cells)
        if not _DITTOS.isdisjoint(cells):
            cells[:] = (above[at] or cell if cell in own.get(at, _DITTOS) else cell for at, cell in enumerate(cells))
        if cells.count("") < len(cells) - 1 or len(cells) < 3:
            above = cells


def works_of(sheet: Sheet, columns: Columns, broken: Collection[int], notes: list[str]) -> list[Work]:
    """In the table's order. The rows that are `broken` stay by themselves."""
    every = _under_sections(sheet, columns, notes)
    apart = [work for work in every if work.number in broken] if broken else []
    works = [work for work in every if work.number not in broken] if broken else every
    if "ref" in columns:
        works = _without_repeats(works, columns, notes)
    if "image" in columns:
        find = _named_parents if {"ref", "parent"} <= columns.keys() else _compound_objects
        works = _with_parts(works, find(works, columns), notes)
    return sorted(works + apart, key=lambda work: work.number) if apart else works


def _under_sections(sheet: Sheet, columns: Columns, notes: list[str]) -> list[Work]:
    alone = {
        number: text
        for number, cells in sheet.rows
        if cells.count("") == len(cells) - 1 and (text := cells[0] or cells[columns.get("title", 0)])
    }
    if sheet.width < 2 or 2 * len(alone) > len(sheet.rows):
        alone = {}
    titles = sheet.values(columns["title"]) if alone and "title" in columns else []
    capitals_stand_out = 2 * sum(map(str.isupper, titles)) <= len(titles)
    works, headings, room = [], [], None
    for row in sheet.rows:
        text = alone.get(row[0], "")
        if text and row is not sheet.rows[-1] and _is_heading(text, capitals_stand_out):
            headings.append((row[0], text))
            room = text.rstrip(":") if WORDS["rooms"].intersection(fold(text).split()) else None
        else:
            works.append(Work([row], room=room))
    if headings:
        listed = ", ".join(f"{number} “{text[:60]}”" for number, text in headings[:10]) + ", …" * (len(headings) > 10)
        notes.append(_("These rows were read as headings, not as paintings: %(rows)s.") % {"rows": listed})
    return works


def _is_heading(text: str, capitals_stand_out: bool) -> bool:
    first, second, *_rest = [*fold(text).split(), "", ""]
    is_numbered = first in WORDS["rooms"] | WORDS["sections"] and _NUMBER.fullmatch(second)
    in_capitals = capitals_stand_out and text.isupper() and len(text) > 3 and not re.search(r"\d", text)
    return bool(is_numbered or in_capitals or text.endswith(":"))


def _without_repeats(works: list[Work], columns: Columns, notes: list[str]) -> list[Work]:
    ref, places = columns["ref"], [columns[name] for name in _OF_ONE_WORK if name in columns]
    first: dict[str, Work] = {}
    kept, repeats = [], []
    for work in works:
        number, cells = work.rows[0]
        earlier = first.setdefault(cells[ref], work)
        is_same = earlier is not work and all(cells[at] in ("", earlier.cells[at]) for at in places)
        if is_same and cells != earlier.cells and fold(cells[ref]) and not is_blank(cells[ref]):
            earlier.rows += work.rows
            repeats.append(number)
        else:
            kept.append(work)
    if repeats:
        message = _("Rows that repeat a work's identifier and title were added to it: %(count)d, first row %(row)d.")
        notes.append(message % {"count": len(repeats), "row": repeats[0]})
    return kept


def _with_parts(works: list[Work], parts: Iterator[tuple[Work, Work]], notes: list[str]) -> list[Work]:
    numbers = set()
    rows: dict[int, list[Row]] = {}
    for part, whole in parts:
        whole.parts = rows.setdefault(whole.number, [])
        rows[whole.number] += part.rows
        numbers.add(part.number)
    if numbers:
        message = _("Rows that are parts of a work gave it only their image and title: %(count)d, first row %(row)d.")
        notes.append(message % {"count": len(numbers), "row": min(numbers)})
    return [work for work in works if work.number not in numbers]


def _named_parents(works: list[Work], columns: Columns) -> Iterator[tuple[Work, Work]]:
    """Each part with its whole. A row under a parent is a part if it has an image, and no maker or date of its own."""
    ref, parent, image = columns["ref"], columns["parent"], columns["image"]
    places = [columns[name] for name in ("artist", "date") if name in columns]
    wholes = {work.cells[ref]: work for work in works if work.cells[ref] and is_blank(work.cells[parent])}
    for work in works:
        whole = wholes.get(work.cells[parent])
        is_part = whole and work.cells[image] and all(work.cells[at] in ("", whole.cells[at]) for at in places)
        if whole and is_part and "collection" not in map(str.lower, whole.cells):
            yield work, whole


def _compound_objects(works: list[Work], columns: Columns) -> Iterator[tuple[Work, Work]]:
    """CONTENTdm lists a work's bare pages, and then the work with a .cpd file in place of an image."""
    image, places = columns["image"], [columns[name] for name in _OF_NO_PAGE if name in columns]
    for end, whole in enumerate(works):
        if whole.cells[image].endswith(".cpd"):
            start = end
            while start and works[start - 1].cells[image] and not any(works[start - 1].cells[at] for at in places):
                start -= 1
            whole.cells[image] = ""
            yield from ((page, whole) for page in works[start:end])
