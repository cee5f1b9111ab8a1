"""A table's columns: their cells as text, and the one that a curator names."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from museum.images import IMAGE_SUFFIXES
from museum.importing.fields import COLUMN_LABELS
from museum.importing.languages import TRANSLATED, split_key
from museum.importing.parsing.headings import field_named
from museum.importing.records import ImportRefused
from museum.importing.tables import Row
from museum.importing.tables.cells import is_blank, one_line, tidy, unprotect
from museum.text import fold

SAMPLED_ROWS = 300
_YEAR = re.compile(r"(-?\d{1,4})(?:\.0+|-\d\d-\d\d.*)?")

# The column of each field, counted from 0.
Columns = dict[str, int]


class MappingNeeded(ImportRefused):
    """The table can be read once somebody says which column is which."""


class Sheet:
    """A whole table in memory. It pads its rows to one `width`."""

    def __init__(self, header: list[str], rows: list[Row]) -> None:
        self.header, self.rows = header, rows
        self.width = max(len(cells) for _number, cells in rows)
        for _number, cells in rows:
            cells.extend([""] * (self.width - len(cells)))

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def values(self, column: int) -> list[str]:
        """Some of a column's cells that hold something, from all through the table."""
        filled = [cells[column] for _, cells in self.rows if cells[column]]
        if len(filled) > SAMPLED_ROWS and not any(map(is_blank, sample := _sample(filled))):
            return sample
        return _sample([cell for cell in filled if not is_blank(cell)])

    def distinct(self, column: int) -> set[str]:
        return {cells[column] for _, cells in self.rows} - {""}

    def spare(self, used: Collection[int]) -> list[tuple[int, str]]:
        """The place and the heading of every other column."""
        return [(at, heading) for at, heading in enumerate(self.header) if heading and at not in used]

    def describe(self, column: int, longest: int = 40) -> str:
        """Its heading, or else its first cell."""
        return one_line(self.heading(column) or next((c[column] for _, c in self.rows if c[column]), ""))[:longest]


def _sample(cells: list[str]) -> list[str]:
    return cells[:: len(cells) // SAMPLED_ROWS + 1]


def text_of(cell: str) -> str:
    return cell if _is_tidy(f" {cell}") else tidy(unprotect(cell))


def texts_of(cells: list[str], columns: Columns) -> dict[str, str]:
    """By their fields. Most rows need no tidying, which one look at the whole row shows."""
    texts = {field: cells[at] for field, at in columns.items()}
    is_tidy = _is_tidy(" " + " ".join(texts.values()))
    return texts if is_tidy else {field: cell and text_of(cell) for field, cell in texts.items()}


def _is_tidy(spaced: str) -> bool:
    is_protected = " '" in spaced or " =" in spaced
    return spaced.isprintable() and not is_protected and unicodedata.is_normalized("NFC", spaced)


def said_in(cell: str) -> str:
    """Its text, unless that is a mark for a missing value."""
    return "" if is_blank(text := text_of(cell)) else text


def plain_year(text: str) -> int | None:
    year = _YEAR.fullmatch(text)
    return int(year[1]) if year else None


def is_address(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def is_image(text: str) -> bool:
    """Airtable follows a name with its address in brackets."""
    return PurePosixPath(text.partition(" (http")[0].partition("?")[0]).suffix.lower() in IMAGE_SUFFIXES


def field_for(name: str) -> str:
    """What a mapping means: a field, by its own name or one of its headings, or a translation such as "title_fr"."""
    if split_key(key := name.strip().lower())[0] in TRANSLATED:
        return key
    field = name.strip().lower() if name.strip().lower() in COLUMN_LABELS else field_named(name)
    if field not in COLUMN_LABELS:
        raise ImportRefused(
            _("There is no field called “%(name)s”. The fields are: %(all)s.")
            % {"name": name, "all": ", ".join(COLUMN_LABELS)}
        )
    return str(field)


def missing_title(sheet: Sheet) -> MappingNeeded:
    shown = [f"{column + 1} “{text}”" for column in range(min(sheet.width, 40)) if (text := sheet.describe(column))]
    cause = (
        _("The table has no title column. Add one headed “Title”, or say which column holds the titles.")
        if sheet.header
        else _("The table has no header row. Add one that names the columns, or say which column is which by number.")
    )
    return MappingNeeded(f"{cause} " + _("Its columns are: %(columns)s.") % {"columns": ", ".join(shown)})


def find_column(sheet: Sheet, name: str) -> int:
    if not re.fullmatch(r"#\d{1,5}", name):
        for same in (str.strip, fold):
            if same(name) and same(name) in (headings := [same(heading) for heading in sheet.header]):
                return headings.index(same(name))
    if re.fullmatch(r"#?\d{1,5}", name) and 1 <= (number := int(name.lstrip("#"))) <= sheet.width:
        return number - 1
    raise MappingNeeded(
        _("The table has no column “%(name)s”. Give a heading, or a number from 1 to %(width)d.")
        % {"name": name, "width": sheet.width}
        + (f" ({', '.join(map(one_line, sheet.header[:40]))})" if sheet.header else "")
    )
