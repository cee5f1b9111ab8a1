"""The last column of an export. It says which painting a row is, and what each of its cells held.

So an export comes back to the right paintings whatever a spreadsheet did to their identifiers, and only the cells
that somebody changed count: an old export does not bring back old text.
"""

import base64
import zlib
from collections.abc import Mapping
from urllib.parse import quote, unquote

from museum.importing.records import Stamp
from museum.importing.tables.cells import parse_number, tidy

STAMP_COLUMN = "enfilade_key"
# The order of the checks in a stamp. Old exports rely on it: add to the end only.
STAMPED = (
    *("title", "artist", "artist_dates", "date", "year_from", "year_to", "style", "genre", "medium", "dimensions"),
    *("height_cm", "width_cm", "description", "alt_text", "rights", "credit", "source_url", "image", "status"),
)
CHECK_LENGTH = 4


def write_stamp(source_key: str, ref: str, cells: Mapping[str, str], edits: int) -> str:
    """`edits` counts the edited exports that the painting has taken, so that making one edit anew is not a resend."""
    checks = "".join(_check(cells[field]) for field in STAMPED)
    return f"e1:{quote(source_key, safe='')}:{quote(ref, safe='')}:{checks}" + (f":{edits}" if edits else "")


def read_stamp(cells: Mapping[str, str]) -> Stamp | None:
    match cells.get(STAMP_COLUMN, "").split(":"):
        case ["e1", source_key, ref, checks, *edits] if ref:
            held = [checks[start : start + CHECK_LENGTH] for start in range(0, len(checks), CHECK_LENGTH)]
            untouched = {f for f, check in zip(STAMPED, held, strict=False) if f in cells and _check(cells[f]) == check}
            version = ":".join([checks, *edits])
            return Stamp(tidy(unquote(source_key))[:255], tidy(unquote(ref)), version, frozenset(untouched))
    return None


def _check(text: str) -> str:
    # A spreadsheet may save 73.0 as 73, 73.5 as 73,5 and a title "007" as 7.
    number = parse_number(text) if len(text) < 20 else None
    plain = tidy(text) if number is None else repr(number)
    return base64.urlsafe_b64encode(zlib.crc32(plain.encode()).to_bytes(4)[:3]).decode()
