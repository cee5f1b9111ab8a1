"""What calamine does not say of an xlsx sheet: hidden rows, number formats, links in formulas, and pictures.

Sheets are searched with patterns, since parsing a large one again would take several times as long as reading it.
"""

import html
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from museum.importing.records import ImageUnavailable, LazyImage
from museum.importing.tables.encodings import decode
from museum.importing.tables.sheets.number_formats import Shower, shower_of
from museum.importing.tables.sheets.reading import Layout
from museum.importing.tables.xml.parsing import text_of, tree_of

MAX_PICTURE_BYTES = 200_000_000
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
_CELL = rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"'
_FILLED_CELL = re.compile(rb'[<:]c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col) ([^>]*hidden="(?:1|true)"[^>]*)>')
_LINK_FORMULA = re.compile(
    _CELL + rb'[^>]*><(?:\w+:)?f\b[^>]*>(?:_xlfn\.)?(?:HYPERLINK|IMAGE)\((?:"|&quot;)([^"<]*?)(?:"|&quot;)[,;)]'
)
_PICTURE_IN_CELL = re.compile(_CELL + rb'[^>]* vm="(\d+)"')
_BUILT_IN_FORMATS = {"2": "0.00"}


def area_of(sheet: bytes) -> int:
    """How many cells there are up to the last one used."""
    columns, last_row = {b""}, 0
    for cell in _FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2][:9]))
    return last_row * (max(map(_column, columns)) + 1)


@lru_cache(1000)
def _column(letters: bytes) -> int:
    return sum(int((letter - 64) * 26**place) for place, letter in enumerate(letters[::-1][:4])) - 1


def add_xlsx_layout(layout: Layout, path: Path, sheet_name: str) -> None:
    with zipfile.ZipFile(path) as archive:
        book = _Book(archive, path)
        sheets = book.tree("xl/workbook.xml").iter("sheet")
        key = next((each.get("id", "") for each in sheets if each.get("name") == sheet_name), "")
        if (part := book.targets("xl/workbook.xml").get(key, "")) not in book.parts:
            return
        sheet = archive.read(book.parts[part])
        _add_hidden(layout, sheet)
        _add_shown(layout, sheet, book.showers())
        if b"HYPERLINK(" in sheet or b"IMAGE(" in sheet:
            for column, row, address in _LINK_FORMULA.findall(sheet):
                layout.links[int(row), _column(column)] = html.unescape(address.decode(errors="replace"))
        media = {name for name in book.parts if "media/" in name}
        placed = [each for each in (*book.floating(part), *book.in_cells(sheet)) if each[2] in media] if media else []
        for row, _column_number, name in sorted(placed):
            member = book.parts[name]
            picture = LazyImage(f"zip:{member.CRC}:{member.file_size}", partial(_copy_out, path, member), local=True)
            layout.pictures[row].append(picture)
        layout.other_pictures = len(media - {name for *_place, name in placed})


def _add_hidden(layout: Layout, sheet: bytes) -> None:
    for kind, attributes in _HIDDEN.findall(sheet) if re.search(rb'hidden="[1t]', sheet) else ():
        numbers = {key: int(number) for key, number in re.findall(rb'\b(r|min|max)="(\d{1,7})"', attributes)}
        if kind == b"row":
            layout.hidden_rows.add(numbers.get(b"r", 0))
        else:
            layout.hidden_columns.update(range(numbers.get(b"min", 1) - 1, min(numbers.get(b"max", 0), 2000)))


def _add_shown(layout: Layout, sheet: bytes, showers: dict[bytes, Shower]) -> None:
    numbers = _CELL + rb' s="(%b)"(?: t="n")?><(?:\w+:)?v>(\d{1,15}(?:\.\d+)?)<' % b"|".join(showers)
    for column, row, style, value in re.findall(numbers, sheet) if showers else ():
        # Excel keeps 15 digits, and writes 17.
        if text := showers[style](float(f"{float(value):.15g}")):
            layout.shown[int(row)][_column(column)] = text


class _Book:
    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self.archive, self.name = archive, path.name
        self.parts = {member.filename.lstrip("/"): member for member in archive.infolist()}

    def tree(self, part: str) -> Element:
        if part not in self.parts:
            return Element("missing")
        return tree_of(decode(self.archive.read(self.parts[part]), self.name)[0], self.name)

    def targets(self, part: str) -> dict[str, str]:
        """The parts that one points to, by their ids."""
        folder, name = posixpath.split(part)
        return {
            each.get("Id", ""): posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/")
            for each in self.tree(f"{folder}/_rels/{name}.rels")
        }

    def showers(self) -> dict[bytes, Shower]:
        """By the number of their style."""
        styles = self.tree("xl/styles.xml")
        own = {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.findall("numFmts/numFmt")}
        from_1904 = any(each.get("date1904") in ("1", "true") for each in self.tree("xl/workbook.xml"))
        showers = {key: shower_of(code, from_1904=from_1904) for key, code in (_BUILT_IN_FORMATS | own).items()}
        formats = enumerate(each.get("numFmtId", "") for each in styles.findall("cellXfs/xf"))
        return {b"%d" % style: shower for style, key in formats if (shower := showers.get(key))}

    def floating(self, sheet_part: str) -> Iterator[tuple[int, int, str]]:
        """The row, the column and the part of each picture that lies over the cells."""
        for drawing in self.targets(sheet_part).values():
            if re.search(r"drawings/[^/]*\.xml$", drawing):
                targets = self.targets(drawing)
                for anchor in self.tree(drawing):
                    for picture in anchor.iter("blip"):
                        with suppress(ValueError):
                            column = int(text_of(anchor.find("from/col")))
                            yield _row_of(anchor), column, targets.get(picture.get("embed", ""), "")

    def in_cells(self, sheet: bytes) -> Iterator[tuple[int, int, str]]:
        """The same for pictures that are a cell's value, which Excel reaches through four lists."""
        metadata, listing = self.tree("xl/metadata.xml"), "xl/richData/richValueRel.xml"
        blocks = metadata.findall("valueMetadata/bk/rc")
        rich = metadata.findall("futureMetadata[@name='XLRICHVALUE']//rvb")
        values, relations = self.tree("xl/richData/rdrichvalue.xml").findall("rv"), self.tree(listing).findall("rel")
        targets = self.targets(listing)
        for column, row, block in _PICTURE_IN_CELL.findall(sheet) if relations else ():
            with suppress(ValueError, IndexError):
                value = values[int(rich[int(blocks[int(block) - 1].get("v", ""))].get("i", ""))]
                yield int(row), _column(column), targets.get(relations[int(text_of(value[0]))].get("id", ""), "")


def _row_of(anchor: Element) -> int:
    """A picture that just reaches into the row above belongs to the one that has most of it."""
    first, size = int(text_of(anchor.find("from/row"))) + 1, anchor.find(".//xfrm/ext")
    if size is None or text_of(anchor.find("to/row")) != str(first):
        return first
    return first + (2 * int(text_of(anchor.find("to/rowOff"))) > int(size.get("cy", "")))


def _copy_out(book: Path, member: zipfile.ZipInfo, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(book) as archive:
            if member.file_size <= MAX_PICTURE_BYTES:
                return Path(archive.extract(member.filename, folder))
    except ZIP_ERRORS as error:
        raise ImageUnavailable(_("The picture in this row is damaged.")) from error
    raise ImageUnavailable(_("The picture in this row is over %d MB.") % (MAX_PICTURE_BYTES // 10**6))
