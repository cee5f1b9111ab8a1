"""Which of a table's rows make one work: a row may instead head a section, repeat another or be a part of one."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from museum.importing.parsing.columns import Columns, Sheet
from museum.importing.parsing.markup import image_addresses, without_html
from museum.importing.parsing.words import WORDS
from museum.importing.tables import Row
from museum.importing.tables.cells import is_blank
from museum.text import fold

_DITTO_MARKS = {'"', '""', "''", "”", "“", "„", "″", "〃", '-"-', "同上"}
_DITTO_WORDS = ("ditto", "dito", "idem", "do.", "id.", "dto.", "desgl.", "same as above", "as above")
_DITTOS = _DITTO_MARKS | {case(word) for word in _DITTO_WORDS for case in (str.lower, str.capitalize, str.upper)}
_NO_NUMBERS = WORDS["unnumbered"] | WORDS["unknown"] | WORDS["not_given"]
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


def is_no_number(ref: str) -> bool:
    return is_blank(ref.strip("?")) or fold(ref) in _NO_NUMBERS


def spell_out(sheet: Sheet, columns: Columns, rich: Collection[int]) -> None:
    """Put text in place of the sheet's HTML, and the cell above in place of each ditto."""
    # A title may be "Ditto", and a unit may be inches.
    own = {
        at: _DITTO_MARKS if name == "title" else () for name, at in columns.items() if name in ("title", "unit", "ref")
    }
    above, image = [""] * sheet.width, columns.get("image")
    for _number, cells in sheet.rows:
        if "&" in (whole := "".join(cells)) or "<" in whole:
            cells[:] = (
                _without_markup(cell, rich=at in rich, is_image=at == image) if "&" in cell or "<" in cell else cell
                for at, cell in enumerate(cells)
            )
        if "^^" in whole:  # Omeka's separator.
            cells[:] = (cell.replace("^^", "|") for cell in cells)
        if not _DITTOS.isdisjoint(cells):
            cells[:] = (above[at] or cell if cell in own.get(at, _DITTOS) else cell for at, cell in enumerate(cells))
        if cells.count("") < len(cells) - 1 or len(cells) < 3:
            above = cells


def _without_markup(cell: str, *, rich: bool, is_image: bool) -> str:
    """A cell that only shows images stands for their addresses."""
    text = without_html(cell, rich=rich)
    return text if rich or (text and not is_image) else "|".join(image_addresses(cell)) or text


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


def _headings(sheet: Sheet, columns: Columns) -> dict[int, str]:
    """The rows that head a section of the list, by their numbers."""
    alone = {
        number: text
        for number, cells in sheet.rows
        if cells.count("") == len(cells) - 1 and (text := cells[0] or cells[columns.get("title", 0)])
    }
    if sheet.width < 2 or not 0 < 2 * len(alone) <= len(sheet.rows):
        return {}
    alone.pop(sheet.rows[-1][0], None)
    titles = sheet.values(columns["title"]) if "title" in columns else []
    plain = {number: text for number, text in alone.items() if _is_plainly_heading(text)}
    either = {number: text for number, text in alone.items() if number in plain or _is_in_capitals(text)}
    # Capitals may be a title's. They head sections only in a list that begins with a heading, and has several.
    has_sections = sheet.rows[0][0] in either and len(either) > 1
    return either if has_sections and 2 * sum(map(str.isupper, titles)) <= len(titles) else plain


def _under_sections(sheet: Sheet, columns: Columns, notes: list[str]) -> list[Work]:
    headings, works, room = _headings(sheet, columns), [], None
    for row in sheet.rows:
        if text := headings.get(row[0]):
            room = text.rstrip(":") if WORDS["rooms"].intersection(fold(text).split()) else None
        else:
            works.append(Work([row], room=room))
    if headings:
        listed = _some([f"{number} “{text[:60]}”" for number, text in headings.items()])
        notes.append(_("These rows were read as headings, not as paintings: %(rows)s.") % {"rows": listed})
    return works


def _some(rows: list[str]) -> str:
    return ", ".join(rows[:10]) + ", …" * (len(rows) > 10)


def _is_plainly_heading(text: str) -> bool:
    first, second, *_rest = [*fold(text).split(), "", ""]
    is_numbered = first in WORDS["rooms"] | WORDS["sections"] and _NUMBER.fullmatch(second)
    return bool(is_numbered or text.endswith(":") or (text.endswith("S") and fold(text) in WORDS["object_types"]))


def _is_in_capitals(text: str) -> bool:
    return text.isupper() and len(text) > 3 and not re.search(r"\d", text)


def _without_repeats(works: list[Work], columns: Columns, notes: list[str]) -> list[Work]:
    ref = columns["ref"]
    first: dict[str, Work] = {}
    kept, repeats = [], []
    for work in works:
        number, cells = work.rows[0]
        earlier = first.setdefault(cells[ref], work)
        is_named_again = earlier is not work and fold(cells[ref]) and not is_no_number(cells[ref])
        if is_named_again and cells != earlier.cells and _adds_to(earlier.cells, cells, columns):
            earlier.rows += work.rows
            repeats.append(_("row %(row)d into row %(first)d") % {"row": number, "first": earlier.number})
        else:
            kept.append(work)
    if repeats:
        message = _("Rows that say more of an earlier row's work were merged with it: %(count)d (%(rows)s).")
        notes.append(message % {"count": len(repeats), "rows": _some(repeats)})
    return kept


def _adds_to(first: list[str], later: list[str], columns: Columns) -> bool:
    """Whether two rows with one identifier are one work. An identifier may have been given twice by mistake."""
    differing = {name for name, at in columns.items() if later[at] not in ("", first[at])}
    if not differing.isdisjoint(_OF_ONE_WORK):
        return False
    if differing.isdisjoint(("artist", "artist_surname", "description")):
        return True
    title = fold(first[columns["title"]]) if "title" in columns else ""
    agrees = any(first[at] and first[at] == later[at] for name, at in columns.items() if name in _OF_ONE_WORK[1:])
    return bool(agrees or (title and title not in WORDS["untitled"])) and not {"artist", "description"} <= differing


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
        if whole and is_part and not _is_series(whole.cells, columns):
            yield work, whole


def _is_series(cells: list[str], columns: Columns) -> bool:
    title = fold(cells[columns["title"]]).split() if "title" in columns else []
    return not WORDS["series"].isdisjoint([*map(str.lower, cells), *title])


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
