"""Finding the header in a grid of cells."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Self

from museum.importing.records import LazyImage
from museum.importing.tables.encodings import Encoding

Row = tuple[int, list[str]]
IsHeading = Callable[[str], bool]

ROWS_SEARCHED = 40
LONGEST_HEADING = 120
_VALUE = re.compile(r"[-+]?[\d.,/ -]*\d$|https?://|.*\.(jpe?g|png|tiff?)$", re.IGNORECASE)


@dataclass
class Table:
    """`header` is empty if there is none. `rows` can be read once; it leaves out empty rows and repeated headers.

    Cells are stripped, and a row has at least as many as the header. More than `width` means a stray separator.
    """

    header: list[str]
    width: int
    rows: Iterator[Row]
    notes: list[str] = field(default_factory=list)
    # Rows read so far that run past `width` with empty cells only: a spare separator, or a stray one further left.
    padded: set[int] = field(default_factory=set)
    # Headings under which a JSON file has lists, so that "|" and nothing else parts their values.
    lists: set[str] = field(default_factory=set)
    # It was made from XML or JSON.
    is_nested: bool = False
    # The pictures that are pasted into a workbook, by row.
    pictures: dict[int, list[LazyImage]] = field(default_factory=dict)
    # The rows that a workbook does not show.
    hidden: set[int] = field(default_factory=set)
    # Where the file is not Unicode: the encoding in which it was read, and a word of it that is not ASCII.
    encoding: str = ""
    accented_word: str = ""

    def read_in(self, encoding: Encoding) -> Self:
        self.encoding, self.accented_word = encoding.legacy, encoding.accented_word
        return self


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield number, cells


def find_header(rows: list[Row], is_heading: IsHeading) -> tuple[int, int]:
    """How many headings the likeliest header has, and its place among `rows`: -1 if there is no header."""
    best, place = 0, -1
    for index, (_, cells) in enumerate(rows):
        known = sum(is_heading(cell) for cell in set(cells) if 0 < len(cell) <= LONGEST_HEADING)
        # A row of data may hold a word such as "Painting", but it holds numbers or addresses too.
        if known > best and (
            known > 2 or known > 2 * _count_data(cells) or (index == 0 and known > _count_data(cells))
        ):
            best, place = known, index
        elif best > 1 and _count_data(cells) and _count_filled(cells) > 2:
            break
    unknown = _unknown_header(rows)
    if place < 0 or (
        best == 1 and unknown >= 0 and _count_filled(rows[unknown][1]) > 2 * _count_filled(rows[place][1])
    ):
        return 0, unknown
    return best, place


def table_of(rows: Iterable[Row], is_heading: IsHeading) -> Table:
    rest = filled(rows)
    first = list(islice(rest, ROWS_SEARCHED))
    place = find_header(first, is_heading)[1]
    header = first[place][1] if place >= 0 else []
    below = first[place + 1 :]
    width = max(len(header), min((len(cells) for _, cells in below), default=0))
    header = _trimmed(header)
    padded: set[int] = set()
    return Table(header, width, _body(chain(below, rest), header, width, padded), padded=padded)


def _unknown_header(rows: list[Row]) -> int:
    """A header in words we do not know: the first full row, if it is all words above rows that are not."""
    widest = max((_count_filled(cells) for _, cells in rows), default=0)
    for index, (_, cells) in enumerate(rows):
        if 2 * _count_filled(cells) > widest:
            below = rows[index + 1 :]
            with_data = sum(_count_data(other) > 0 for _, other in below)
            is_full = _count_filled(cells) >= widest - 1
            return index if is_full and not _count_data(cells) and with_data > 0.9 * len(below) else -1
    return -1


def _count_filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _count_data(cells: list[str]) -> int:
    """Numbers, addresses and image names, which a header would not hold."""
    return sum(1 for cell in cells if cell and _VALUE.match(cell[:300]))


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _body(rows: Iterable[Row], header: list[str], width: int, padded: set[int]) -> Iterator[Row]:
    for number, cells in rows:
        if len(cells) > width and not any(cells[width:]):
            padded.add(number)
        # In a table of one column, a row that repeats the header is as likely to be a value.
        if _trimmed(cells) != header or len(header) == 1:
            yield number, cells + [""] * (len(header) - len(cells))
