"""Telling what a file of markup holds, whatever it is called: records, an XML spreadsheet or a web page's table."""

import re
from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.tables.documents import table_of_records
from museum.importing.tables.encodings import OF_XML, decode
from museum.importing.tables.grid import IsHeading, Table
from museum.importing.tables.sheets import table_of_sheets
from museum.importing.tables.sheets.html_tables import html_sheets
from museum.importing.tables.sheets.spreadsheet_ml import xml_sheets
from museum.importing.tables.xml import XmlRecords

_MARKUP = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s]*<(\?xml|!|[\w:.-]+(\s[^<>]*)?(>\s*(<|$)|$))")
_COMMENT = re.compile(r"<!--.*?(-->|$)", re.DOTALL)
_FIRST_TAG = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)")
_HTML_CELL = re.compile(r"<t[dh][\s>]", re.IGNORECASE)
_HTML_ROOTS = {"html", "head", "body", "meta", "style", "title", "div", "table", "h1", "h2", "p"}


def is_markup(head: bytes) -> bool:
    return bool(_MARKUP.match(head.replace(b"\0", b"")))


def read_markup(path: Path, is_heading: IsHeading, chosen: str) -> Table:
    text, encoding = decode(path.read_bytes(), path.name, chosen, OF_XML)
    tag = _FIRST_TAG.search(_COMMENT.sub("", text[:100_000]))
    root = tag[1].lower() if tag else ""
    if root == "html" or (root in _HTML_ROOTS and _HTML_CELL.search(text)):
        table = table_of_sheets(html_sheets(text, path.name), is_heading, path.name)
    elif root == "workbook":
        table = table_of_sheets(xml_sheets(text, path.name), is_heading, path.name)
    else:
        records = XmlRecords(text, path.name, is_heading)
        table = table_of_records(records, path.name)
        if records.outside:
            note = _("These elements lie outside the records, and were not read: %(names).500s.")
            table.notes.append(note % {"names": ", ".join(records.outside)})
    return table.read_in(encoding)
