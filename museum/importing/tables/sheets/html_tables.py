"""The tables of a web page, which many systems export under the name .xls."""

import re
from html.parser import HTMLParser

from django.utils.translation import gettext as _

from museum.importing.tables.grid import Row
from museum.importing.tables.sheets.reading import Layout, Worksheet, most_cells, too_large
from museum.text import number_in

_LINE_ENDS = {"br", "p", "div", "li"}
_SPACE = re.compile(r"\s+")


class _Table:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.layout = Layout()
        # The pieces of the open cell's text, and its column.
        self.pieces: list[str] | None = None
        self.column = 0
        # The last row that a cell above covers, by column.
        self._covered: dict[int, int] = {}

    def open_row(self) -> None:
        self.close_cell()
        self.rows.append((len(self.rows) + 1, []))

    def open_cell(self, across: int, down: int) -> int:
        """Returns how many cells it adds."""
        self.close_cell()
        if not self.rows:
            self.open_row()
        number, cells = self.rows[-1]
        before = len(cells)
        while self._covered.get(len(cells), 0) >= number:
            cells.append("")
        self.pieces, self.column = [], len(cells)
        cells += [""] * across
        if down > 1:
            self.layout.merged[number, self.column] = number + down - 1
            self._covered |= dict.fromkeys(range(self.column, len(cells)), number + down - 1)
        return len(cells) - before

    def close_cell(self) -> None:
        if self.pieces:
            self.rows[-1][1][self.column] = re.sub(r" *\n *", "\n", "".join(self.pieces)).strip()
        self.pieces = None

    def sheet(self, number: int) -> Worksheet:
        self.close_cell()
        return Worksheet(_("Table %d") % number, lambda: self.rows, lambda: self.layout)


class _Parser(HTMLParser):
    def __init__(self, name: str, room: int) -> None:
        super().__init__()
        self.file_name, self.room = name, room
        self.tables: list[_Table] = []
        self.open: list[_Table] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.open.append(_Table())
            self.tables.append(self.open[-1])
        if not self.open:
            return
        table, attributes = self.open[-1], dict(attrs)
        if tag == "tr":
            table.open_row()
            if "display:none" in (attributes.get("style") or "").replace(" ", ""):
                table.layout.hidden_rows.add(len(table.rows))
        elif tag in ("td", "th"):
            self.room -= table.open_cell(
                *(number_in(attributes.get(key), digits=4) or 1 for key in ("colspan", "rowspan"))
            )
            if self.room < 0:
                raise too_large(self.file_name)
        elif table.pieces is not None:
            if tag in _LINE_ENDS:
                table.pieces.append("\n")
            elif tag in ("a", "img") and (address := attributes.get("href") or attributes.get("src")):
                table.layout.links.setdefault((len(table.rows), table.column), address)

    def handle_endtag(self, tag: str) -> None:
        if self.open and tag in ("td", "th", "tr", "table"):
            (self.open.pop() if tag == "table" else self.open[-1]).close_cell()

    def handle_data(self, data: str) -> None:
        if self.open and self.open[-1].pieces is not None and not self.cdata_elem:
            self.open[-1].pieces.append(_SPACE.sub(" ", data))


def html_sheets(text: str, name: str) -> list[Worksheet]:
    parser = _Parser(name, most_cells(text))
    parser.feed(text)
    return [table.sheet(number) for number, table in enumerate(parser.tables, 1)]
