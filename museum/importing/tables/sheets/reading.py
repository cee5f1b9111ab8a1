"""A sheet as its author sees it: with merged cells, links and pictures, and without what is hidden."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused, LazyImage
from museum.importing.tables.grid import ROWS_SEARCHED, IsHeading, Row, Table, filled, find_header, table_of

MAX_CELLS = 30_000_000
# Under such a heading, a link's address matters and its wording does not.
_OF_LINKS = re.compile(r"\b(ima?g|photo|foto|pic|file|bild|afbeelding|immagin|link|url|lien|enlace|web)", re.IGNORECASE)

# A row counted from 1, and a column counted from 0.
Place = tuple[int, int]


@dataclass
class Layout:
    """What a sheet has besides its values."""

    # The first cell of each merged range, with the range's last row.
    merged: dict[Place, int] = field(default_factory=dict)
    # The cells that show something other than their value.
    shown: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    links: dict[Place, str] = field(default_factory=dict)
    pictures: dict[int, list[LazyImage]] = field(default_factory=lambda: defaultdict(list))
    # How many more there are, whose row is not known.
    other_pictures: int = 0
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


@dataclass
class Worksheet:
    name: str
    rows: Callable[[], Iterable[Row]]
    layout: Callable[[], Layout]
    hidden: bool = False


def most_cells(markup: str) -> int:
    """A few bytes can say that a cell spans thousands of columns."""
    return min(MAX_CELLS, 100_000 + 10 * len(markup))


def too_large(name: str) -> ImportRefused:
    message = _("%(name)s is too large a workbook. Delete stray cells far from the table, or save it as CSV.")
    return ImportRefused(message % {"name": name})


def table_of_sheets(sheets: list[Worksheet], is_heading: IsHeading, name: str) -> Table:
    """The visible sheet with the best header."""
    tops = [
        (each, top) for each in sheets if not each.hidden and (top := list(islice(filled(each.rows()), ROWS_SEARCHED)))
    ]
    if not tops:
        raise ImportRefused(_("%(name)s is empty, or holds no table.") % {"name": name})
    sheet, top = max(tops, key=lambda pair: (find_header(pair[1], is_heading)[0], len(pair[1]) > 1))
    place = find_header(top, is_heading)[1]
    header = top[place] if place >= 0 else (0, [])
    layout, notes = sheet.layout(), []
    rows = sheet.rows()
    doubled = {row for (row, _column), last in layout.merged.items() if last == row + 1}
    if first := max(doubled & {header[0] - 1, header[0]}, default=0):
        header = first + 1, _joined_headings(dict(top).get(first, []), dict(top).get(first + 1, []), is_heading)
        rows = (header if row[0] == header[0] else row for row in rows if row[0] >= header[0])
    if others := [each.name for each, _top in tops if each is not sheet]:
        note = _(
            "Only the sheet “%(sheet)s” was read. Save each of these as a file of its own to import it: %(others)s."
        )
        notes.append(note % {"sheet": sheet.name, "others": _listed(others)})
    if hidden := [each.name for each in sheets if each.hidden]:
        notes.append(_("These sheets are hidden, and were not read: %(names)s.") % {"names": _listed(hidden)})
    if hidden := [text for column, text in enumerate(header[1]) if text and column in layout.hidden_columns]:
        notes.append(
            _("These columns are hidden, and were read like the rest: %(names)s.") % {"names": _listed(hidden)}
        )
    rows = _with_links(_as_shown(rows, layout, header[0], notes), layout, header)
    table = table_of(rows, is_heading)
    table.notes, table.pictures, table.hidden = notes, layout.pictures, layout.hidden_rows
    return table


def _joined_headings(upper: list[str], lower: list[str], is_heading: IsHeading) -> list[str]:
    """Of a header on two rows, where "Size" stands over "Height" and "Width"."""
    headings, over = [], ""
    for top, below in zip_longest(upper, lower, fillvalue=""):
        over = top or over
        joined = f"{over} {below}".strip()
        headings.append(top if not below else joined if is_heading(joined) or not over else f"{below} ({over})")
    return headings


def _as_shown(rows: Iterable[Row], layout: Layout, header_row: int, notes: list[str]) -> Iterator[Row]:
    """Adds to `notes` once the last row has been read."""
    starting = defaultdict(list)
    for (row, column), last in layout.merged.items():
        if last > row > header_row:
            starting[row].append((column, last))
    covering: dict[int, tuple[int, str]] = {}
    hidden, unplaced = [], dict(layout.pictures)
    for number, cells in rows:
        for column, text in layout.shown.get(number, {}).items():
            cells[column : column + 1] = [text]
        if number > header_row and any(cells):
            if covering := {column: cover for column, cover in covering.items() if cover[0] >= number}:
                cells += [""] * (max(covering) + 1 - len(cells))
                for column, (_last, text) in covering.items():
                    cells[column] = text
            covering |= {at: (last, cells[at]) for at, last in starting.get(number, ()) if at < len(cells)}
            unplaced.pop(number, None)
            if number in layout.hidden_rows:
                hidden.append(str(number))
        yield number, cells
    if hidden:
        note = _("These rows are hidden in the sheet, so new paintings in them stay drafts: %(rows)s.")
        notes.append(note % {"rows": _listed(hidden)})
    if len(unplaced) < len(layout.pictures):
        notes.append(_("The pictures in the sheet are used for the rows that have no other image."))
    if count := layout.other_pictures + sum(map(len, unplaced.values())):
        notes.append(_("Pictures in the workbook that are on no painting's row, and were not used: %d.") % count)


def _with_links(rows: Iterator[Row], layout: Layout, header: Row) -> Iterator[Row]:
    """A link's address takes the place of words such as "view", or else gets a column at the end."""
    if not layout.links:
        yield from rows
        return
    header_row, headings = header
    linked = sorted({column for row, column in layout.links if row > header_row and column < len(headings)})
    replaced = [column for column in linked if _OF_LINKS.search(headings[column])]
    added = [column for column in linked if column not in replaced]
    for number, cells in rows:
        cells += [""] * (len(headings) - len(cells))
        if number == header_row:
            # Not translated, since a label field knows its column by the heading.
            cells[len(headings) : len(headings)] = [f"{headings[column]}: linked address" for column in added]
        elif number > header_row:
            for column in replaced:
                cells[column] = layout.links.get((number, column), cells[column])
            cells[len(headings) : len(headings)] = [layout.links.get((number, column), "") for column in added]
        yield number, cells


def _listed(names: list[str]) -> str:
    return Truncator(", ".join(names)).chars(300)
