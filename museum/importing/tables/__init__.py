"""Tables, for stage 1: any CSV, workbook, JSON or XML as rows of text numbered the way a spreadsheet shows them."""

import re
from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.delimited import read_delimited
from museum.importing.tables.encodings import ENCODINGS, EncodingUnfit, codec_named, encoding_name
from museum.importing.tables.grid import IsHeading, Row, Table
from museum.importing.tables.json_records import load_json, table_of_json
from museum.importing.tables.markup import is_markup, read_markup
from museum.importing.tables.object_files import ObjectFiles
from museum.importing.tables.other_formats import why_unreadable
from museum.importing.tables.workbooks import read_workbook

MAX_TABLE_BYTES = 500_000_000
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson", ".jsonld", ".srj"}
XML_SUFFIXES = {".xml", ".rdf", ".lido", ".srx"}
# Beside images, one of these is more often a note or a sidecar than the catalogue.
DOCUMENT_SUFFIXES = {".txt", ".html", ".htm"} | JSON_SUFFIXES | XML_SUFFIXES
TABLE_SUFFIXES = {".csv", ".tsv", ".tab"} | WORKBOOK_SUFFIXES | DOCUMENT_SUFFIXES
_BINARY = re.compile(rb"^%PDF-|\x00\x00\x00\x00|[\x00-\x08]{12}")


def read_table(path: Path | ObjectFiles, is_heading: IsHeading, encoding: str = "") -> Table:
    """The header is the early row in which `is_heading` knows the most cells. Raises ImportRefused."""
    if isinstance(path, ObjectFiles):
        return path.table(is_heading, encoding)
    check_table(path)
    if why := why_unreadable(path.name):
        raise ImportRefused(f"{path.name}: {why}")
    if path.suffix.lower() in JSON_SUFFIXES:
        document, found = load_json(path.read_bytes(), path.name, encoding)
        return table_of_json(document, path.name, is_heading).read_in(found)
    with path.open("rb") as file:
        head = file.read(1000)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(path, is_heading)
    if _BINARY.search(head):
        message = _("%(name)s is not a table that can be read. Save it as CSV (UTF-8) or xlsx.")
        raise ImportRefused(message % {"name": path.name})
    if is_markup(head) or path.suffix.lower() in XML_SUFFIXES:
        return read_markup(path, is_heading, encoding)
    return read_delimited(path, is_heading, encoding)


def check_table(path: Path) -> None:
    try:
        size = path.stat().st_size
        path.open("rb").close()
    except OSError as error:
        raise ImportRefused(_("%(name)s cannot be read: %(why)s.") % {"name": path, "why": error.strerror}) from error
    if size == 0:
        raise ImportRefused(_("%(name)s is empty.") % {"name": path.name})
    if size > MAX_TABLE_BYTES:
        raise ImportRefused(
            _("%(name)s is larger than %(limit)d MB. Split it into several files.")
            % {"name": path.name, "limit": MAX_TABLE_BYTES // 10**6}
        )
