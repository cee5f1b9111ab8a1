"""Finding the records in a JSON document."""

import json
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.documents import MAX_DEPTH, Nested, flatten, inherited, table_of_records
from museum.importing.tables.encodings import Encoding, decode
from museum.importing.tables.grid import IsHeading, Table

# Where a group, such as an artist or a room, lists its works.
_WORKS = ("works", "artworks", "paintings", "objects")


def load_json(data: bytes, name: str, chosen: str = "") -> tuple[Any, Encoding]:
    text, encoding = decode(data, name, chosen)
    return _parse(text, name), encoding


def _parse(text: str, name: str) -> Any:
    """A JSON document, or a list of those that follow one another in the file. Fractions stay text, as 2010.10 must."""
    try:
        try:
            return json.loads(text, strict=False, parse_float=str)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
        # Joined so that every record keeps its line, and an error names the right one.
        lines = "\n".join(f"{line}," if line.strip() else "" for line in text.split("\n"))
        return json.loads(f"[{lines.rstrip()[:-1]}]", strict=False, parse_float=str)
    except RecursionError as error:
        raise ImportRefused(_("%(name)s is nested too deeply.") % {"name": name}) from error
    except ValueError as error:
        raise ImportRefused(_("%(name)s is not valid JSON: %(why)s.") % {"name": name, "why": error}) from error


def records_of_json(document: Any, is_heading: IsHeading) -> list[Nested]:
    return [record for record in _records(document, is_heading) or [document] if isinstance(record, dict)]


def table_of_json(document: Any, name: str, is_heading: IsHeading) -> Table:
    records = records_of_json(document, is_heading)
    is_wrapper = isinstance(document, dict) and records and records[0] is not document
    lists = {key: each[0] for key, each in document.items() if each and isinstance(each, list)} if is_wrapper else {}
    kind = next((key for key, first in lists.items() if first is records[0]), "group")
    table = table_of_records((work for record in records for work in _works_in(record, kind)), name)
    if others := [key for key, first in lists.items() if key != kind and isinstance(first, dict)]:
        note = _("These lists lie outside the records, and were not read: %(names).500s.")
        table.notes.append(note % {"names": ", ".join(others)})
    return table


def _works_in(record: Nested, kind: str) -> list[Nested]:
    """The record itself, unless it is a group of works."""
    for key in _WORKS if "title" not in record else ():
        if isinstance(works := record.get(key), list) and all(isinstance(work, dict) for work in works):
            shared = inherited(kind, {name: value for name, value in record.items() if name != key})
            return [shared | work for work in works]
    return [record]


def _records(node: Any, is_heading: IsHeading, depth: int = 0) -> list[Any]:
    """The list of objects with the most known fields, or else the longest, however the export wraps it."""

    def fit(records: list[Any]) -> tuple[int, int]:
        return sum(map(is_heading, {name for record in records[:20] for name in flatten(record)})), len(records)

    if isinstance(node, list):
        return [item for item in node if isinstance(item, dict)]
    if not isinstance(node, dict) or depth > MAX_DEPTH:
        return []
    inner = list(node.values())
    if len(inner) > 1 and all(isinstance(item, dict) and len(item.keys() & inner[0].keys()) > 1 for item in inner):
        return [{"id": key} | item for key, item in node.items()]
    best = max((_records(item, is_heading, depth + 1) for item in inner), key=fit, default=[])
    # One painting with its lists of artists and images is a record, not a wrapper.
    if isinstance(node.get("title"), str) and not any("title" in item for item in best):
        return [node]
    return best
