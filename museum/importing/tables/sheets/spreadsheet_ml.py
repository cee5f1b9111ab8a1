"""Excel's "XML Spreadsheet 2003"."""

from xml.etree.ElementTree import Element

from museum.importing.tables.grid import Row
from museum.importing.tables.sheets.reading import Layout, Worksheet, most_cells, too_large
from museum.importing.tables.xml.parsing import drop, text_of, walk
from museum.text import number_in

# Excel has no more.
MOST_COLUMNS = 16_384


def xml_sheets(text: str, name: str) -> list[Worksheet]:
    sheets: list[Worksheet] = []
    rows: list[Row] = []
    layout, cells = Layout(), 0
    for opens, path in walk(text, name):
        element = path[-1]
        if not opens and element.tag == "Row":
            rows.append(_row(element, number_in(element.get("Index")) or (rows[-1][0] + 1 if rows else 1), layout))
            drop(path)
            if (cells := cells + len(rows[-1][1])) > most_cells(text):
                raise too_large(name)
        elif not opens and element.tag == "Worksheet":
            sheets.append(_sheet(element, rows, layout))
            rows, layout = [], Layout()
    return sheets


def _sheet(element: Element, rows: list[Row], layout: Layout) -> Worksheet:
    hidden = "Hidden" in text_of(element.find("WorksheetOptions/Visible"))
    return Worksheet(element.get("Name", ""), lambda: rows, lambda: layout, hidden)


def _row(row: Element, number: int, layout: Layout) -> Row:
    cells: list[str] = []
    if row.get("Hidden") == "1":
        layout.hidden_rows.add(number)
    for cell in row.findall("Cell"):
        index, across, down = (number_in(cell.get(key), digits=4) or 0 for key in ("Index", "MergeAcross", "MergeDown"))
        cells += [""] * (index - 1 - len(cells))
        if down:
            layout.merged[number, len(cells)] = number + down
        if link := cell.get("HRef"):
            layout.links[number, len(cells)] = link
        cells += [text_of(cell.find("Data")).removesuffix("T00:00:00.000"), *[""] * across]
        if len(cells) > MOST_COLUMNS:
            break
    return number, cells
