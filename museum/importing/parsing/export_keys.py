"""The last column of an export. It says which painting a row is, and what each of its cells held.

So an export comes back to the right paintings whatever a spreadsheet did to their identifiers, and only the cells
that somebody changed count: an old export does not bring back old text.
"""

import base64
import zlib
from collections.abc import Iterable, Mapping
from urllib.parse import quote, unquote

from museum.importing.fields import LIST_FIELDS
from museum.importing.parsing.lists import split_names
from museum.importing.records import ExportKey
from museum.importing.tables.cells import parse_number, tidy

KEY_COLUMN = "enfilade_key"
CHECK_LENGTH = 4
# The checks of these cells are told apart by their position. Exports in use rely on it, so never change this list.
_BY_POSITION = (
    *("title", "artist", "artist_dates", "date", "year_from", "year_to", "style", "genre", "medium", "dimensions"),
    *("height_cm", "width_cm", "description", "alt_text", "rights", "credit", "source_url", "image", "status"),
)


def write_key(source_key: str, ref: str, cells: Mapping[str, str], edits: int) -> str:
    """`edits` counts the edited exports that the painting has taken, so that making one edit anew is not a resend."""
    checks = "".join(_check(cells[field]) for field in _BY_POSITION)
    checks += "".join(f".{field}={_check(cell)}" for field, cell in cells.items() if cell and field not in _BY_POSITION)
    # Each name of a list has a check too, so that an edited cell tells which were added and which taken out.
    for field in filter(cells.get, LIST_FIELDS):
        checks += f".{field}+=" + "".join(map(_check, split_names(cells[field], ";")))
    return f"e1:{quote(source_key, safe='')}:{quote(ref, safe='')}:{checks}" + (f":{edits}" if edits else "")


def read_key(cells: Mapping[str, str]) -> ExportKey | None:
    match cells.get(KEY_COLUMN, "").split(":"):
        case ["e1", source_key, ref, checks, *edits] if ref:
            in_order, *named = checks.split(".")
            exported = {field: in_order[CHECK_LENGTH * at :][:CHECK_LENGTH] for at, field in enumerate(_BY_POSITION)}
            exported.update(each.partition("=")[::2] for each in named)
            # A field with no check was empty, or had not been added yet.
            untouched = {field for field, cell in cells.items() if _check(cell) == exported.get(field, _check(""))}
            version = ":".join([checks, *edits])
            listed = {field: _each_check(exported.get(f"{field}+", "")) for field in LIST_FIELDS}
            return ExportKey(tidy(unquote(source_key))[:255], tidy(unquote(ref)), version, frozenset(untouched), listed)
    return None


def exported_among(names: Iterable[str], key: ExportKey, field: str) -> list[str]:
    """Those of the names that the row's list held when it was exported."""
    return [name for name in names if _check(name) in key.listed[field]]


def _each_check(checks: str) -> frozenset[str]:
    return frozenset(checks[at : at + CHECK_LENGTH] for at in range(0, len(checks), CHECK_LENGTH))


def _check(text: str) -> str:
    # A spreadsheet may save 73.0 as 73, 73.5 as 73,5 and a title "007" as 7.
    number = parse_number(text) if len(text) < 20 else None
    plain = tidy(text) if number is None else repr(number)
    return base64.urlsafe_b64encode(zlib.crc32(plain.encode()).to_bytes(4)[:3]).decode()
