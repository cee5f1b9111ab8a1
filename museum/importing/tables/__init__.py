"""Tables, for stage 1: any CSV, workbook or JSON file as rows of text numbered the way a spreadsheet shows them."""

from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.delimited import read_delimited
from museum.importing.tables.documents import load_json, table_of_json
from museum.importing.tables.grid import IsHeading, Row, Table
from museum.importing.tables.workbooks import read_workbook

MAX_TABLE_BYTES = 500_000_000
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson", ".jsonld"}
TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".txt"} | WORKBOOK_SUFFIXES | JSON_SUFFIXES


def read_table(path: Path, is_heading: IsHeading, encoding: str = "") -> Table:
    """The header is the early row in which `is_heading` knows the most cells. Raises ImportRefused."""
    check_table(path)
    if path.suffix.lower() in JSON_SUFFIXES:
        return table_of_json(load_json(path), is_heading)
    with path.open("rb") as file:
        is_workbook = file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
    return read_workbook(path, is_heading) if is_workbook else read_delimited(path, is_heading)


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
