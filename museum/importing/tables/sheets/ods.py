"""What calamine does not say of an OpenDocument sheet: merged cells, hidden rows, links and numbers as shown."""

import re
import zipfile
from pathlib import Path
from xml.etree.ElementTree import Element

from museum.importing.tables.encodings import decode
from museum.importing.tables.sheets.reading import Layout
from museum.importing.tables.xml.parsing import drop, text_of, walk
from museum.text import number_in

MOST_REPEATS = 1000
# Most sheets have none of these, and are then not parsed again.
_WORTH_PARSING = re.compile(rb'rows-spanned="(?!1")|visibility="[cf]|<text:a |<text:p>(?:0\d+|\d+\.\d*0)<')
_PADDED = re.compile(r"0\d+|\d+\.\d*[1-9]0+")


def add_ods_layout(layout: Layout, path: Path, sheet_name: str) -> None:
    with zipfile.ZipFile(path) as archive:
        content = archive.read("content.xml")
        layout.other_pictures = sum(bool(re.match(r"Pictures/.", name)) for name in archive.namelist())
    if not _WORTH_PARSING.search(content):
        return
    number, is_ours = 1, False
    for opens, elements in walk(decode(content, path.name)[0], path.name):
        element = elements[-1]
        if opens and element.tag == "table":
            is_ours = element.get("name") == sheet_name
        elif not opens and element.tag == "table-row":
            if is_ours:
                repeats = number_in(element.get("number-rows-repeated")) or 1
                if element.get("visibility") in ("collapse", "filter"):
                    layout.hidden_rows.update(range(number, number + min(repeats, MOST_REPEATS)))
                _add_cells(layout, element, number)
                number += repeats
            drop(elements)


def _add_cells(layout: Layout, row: Element, number: int) -> None:
    column = 0
    for cell in row:
        if down := number_in(cell.get("number-rows-spanned")):
            layout.merged[number, column] = number + down - 1
        if (link := cell.find(".//a")) is not None:
            # A relative address starts from within the file.
            layout.links[number, column] = link.get("href", "").removeprefix("../")
        if _PADDED.fullmatch(text := text_of(cell)) and text.strip("0") == cell.get("value", "").strip("0"):
            layout.shown[number][column] = text
        column += number_in(cell.get("number-columns-repeated")) or 1
