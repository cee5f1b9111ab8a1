"""The last column of an export. It says which painting a row is, and what each of its cells held.

So an export comes back to the right paintings whatever a spreadsheet did to their identifiers, and only the cells
that somebody changed count: an old export does not bring back old text.
"""

import base64
import re
import zlib
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from urllib.parse import quote, unquote

from museum.importing.fields import LIST_FIELDS
from museum.importing.languages import split_key
from museum.importing.parsing.lists import names_in_place, split_names
from museum.importing.records import ExportKey
from museum.importing.tables.cells import parse_number, tidy
from museum.text import fold

KEY_COLUMN = "enfilade_key"
CHECK_LENGTH = 4
_EMPTY = "AAAA"
# The checks of these cells are told apart by their position. Exports in use rely on it, so never change this list.
_BY_POSITION = (
    *("title", "artist", "artist_dates", "date", "year_from", "year_to", "style", "genre", "medium", "dimensions"),
    *("height_cm", "width_cm", "description", "alt_text", "rights", "credit", "source_url", "image", "status"),
)
_LABEL = re.compile(r"label: *(.*\w.*)", re.IGNORECASE | re.DOTALL)
# After a label field's name, so that it stays private in the museum that the export is taken to.
PRIVATE = " (private)"


def label_heading(name: str, public: bool) -> str:
    return f"label: {name}{'' if public else PRIVATE}"


@lru_cache(maxsize=4096)
def label_name(heading: str) -> str:
    """Empty unless it heads a label field."""
    found = _LABEL.fullmatch(heading)
    return found[1] if found else ""


@lru_cache(maxsize=4096)
def cell_name(heading: str) -> str:
    """What a key calls the cell under this heading, however a spreadsheet has tidied it."""
    if name := label_name(heading):
        return "label_" + zlib.crc32(fold(name).removesuffix(" private").encode()).to_bytes(4).hex()
    return fold(heading).replace(" ", "_")


def write_key(source_key: str, ref: str, cells: Mapping[str, str], edits: int) -> str:
    """`edits` counts the edited exports that the painting has taken, so that making one edit anew is not a resend."""
    checks = "".join(_check(cells[field]) for field in _BY_POSITION)
    named = ((name, cell) for name, cell in cells.items() if cell and name not in _BY_POSITION)
    checks += "".join(f".{cell_name(name)}={_check(cell)}" for name, cell in named)
    # Each name of a list has a check too, so that an edited cell tells which were added and which taken out.
    for field in filter(cells.get, LIST_FIELDS):
        checks += f".{field}+=" + "".join(map(_check, split_names(cells[field], ";")))
        for name in (name for name, cell in cells.items() if cell and split_key(name)[0] == field):
            pairs = zip(split_names(cells[field], ";"), names_in_place(cells[name], ";"), strict=False)
            checks += f".{name}+=" + "".join(_check(f"{own}={text}") for own, text in pairs if text)
    return f"e1:{quote(source_key, safe='')}:{quote(ref, safe='')}:{checks}" + (f":{edits}" if edits else "")


def own_cells(header: Iterable[str], cells: Iterable[str], chosen: Container[str]) -> dict[str, str]:
    """By heading, less those of the fields for which a curator has `chosen` a column, or none."""
    return {heading: cell for heading, cell in zip(header, cells, strict=False) if cell_name(heading) not in chosen}


def read_key(cells: Mapping[str, str]) -> ExportKey | None:
    match cells.get(KEY_COLUMN, "").split(":"):
        case ["e1", source_key, ref, checks, *edits] if ref:
            in_order, *named = checks.split(".")
            exported = {field: in_order[CHECK_LENGTH * at :][:CHECK_LENGTH] for at, field in enumerate(_BY_POSITION)}
            exported.update(each.partition("=")[::2] for each in named)
            named_cells = {cell_name(heading): cell for heading, cell in cells.items()}
            # A field with no check was empty, or had not been added yet.
            untouched = {name for name, cell in named_cells.items() if _check(cell) == exported.get(name, _EMPTY)}
            version = ":".join([checks, *edits])
            source_key, ref = tidy(unquote(source_key))[:255], tidy(unquote(ref))
            return ExportKey(source_key, ref, version, frozenset(untouched), exported)
    return None


def exported_text(key: ExportKey, cell: str, candidates: Iterable[str]) -> str | None:
    """What the cell held when it was exported, if it was empty or one of these."""
    return next((text for text in ("", *candidates) if _check(text) == key.checks.get(cell, _EMPTY)), None)


def exported_among(names: Iterable[str], key: ExportKey, field: str) -> list[str]:
    """Those of the names that the row's list held when it was exported."""
    checks = key.checks.get(f"{field}+", "")
    listed = {checks[at : at + CHECK_LENGTH] for at in range(0, len(checks), CHECK_LENGTH)}
    return [name for name in names if _check(name) in listed]


@lru_cache(maxsize=1024)
def _check(text: str) -> str:
    if not text:
        return _EMPTY
    # A spreadsheet may save 73.0 as 73, 73.5 as 73,5 and a title "007" as 7.
    number = parse_number(text) if len(text) < 20 else None
    plain = tidy(text) if number is None else repr(number)
    return base64.urlsafe_b64encode(zlib.crc32(plain.encode()).to_bytes(4)[:3]).decode()
