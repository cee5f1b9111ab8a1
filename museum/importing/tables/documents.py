"""Nested records, from JSON or XML, flattened into a table."""

import json
from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.encodings import Encoding, decode
from museum.importing.tables.grid import IsHeading, Table, filled
from museum.importing.tables.measurements import sides_in

MAX_DEPTH = 8
MAX_COLUMNS = 2000
MOST_GAPS = 100_000
# Where Airtable, Elasticsearch and JSON:API keep a record's own fields.
_WRAPPERS = ("fields", "_source", "attributes")
# What stands for a nested object: the name of a creator, the address of an image.
_MAIN_KEYS = (
    *("@value", "value", "full_name", "fullname", "displayname", "display_name", "name", "label", "text", "en"),
    *("term", "preflabel", "literal"),
    *("image_url", "imageurl", "baseimageurl", "original", "large", "print", "web", "url", "src", "path", "file"),
    *("title", "description", "uri"),
)
# What SPARQL and JSON-LD say of a plain value.
_ABOUT_VALUE = {"value", "type", "datatype", "xml:lang", "@value", "@type", "@language"}

Nested = dict[str, Any]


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


def table_of_records(records: Iterable[Nested], name: str) -> Table:
    """A row for each record, numbered from 1. Several values in one field are joined by "|"."""
    flat: list[dict[str, str]] = []
    names: dict[str, str] = {}
    lists: set[str] = set()
    for record in records:
        # One copy of each heading, however many rows there are.
        flat.append({names.setdefault(key, key): text for key, text in flatten(record).items()})
        lists.update(key for key, value in _unwrapped(record).items() if isinstance(value, list))
        if len(names) > MAX_COLUMNS:
            message = _("The records in %(name)s have over %(limit)d different fields.")
            raise ImportRefused(message % {"name": name, "limit": MAX_COLUMNS})
    if not (header := list(names)):
        message = _("%(name)s holds no records. It should be a list, with an entry for each painting.")
        raise ImportRefused(message % {"name": name})
    rows = enumerate(([record.get(key, "") for key in header] for record in flat), 1)
    return Table(header, len(header), filled(rows), lists={key for key in header if {key, key.split(".")[0]} & lists})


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


def _unwrapped(record: dict[str, Any]) -> dict[str, Any]:
    for wrapper in _WRAPPERS:
        if isinstance(record.get(wrapper), dict):
            record = {key: value for key, value in record.items() if key != wrapper} | record[wrapper]
    return record


def flatten(record: Nested) -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, value in _unwrapped(record).items():
        cells |= sides_in(key, value) or _cells(key, value, 0)
    return cells


def _cells(name: str, value: Any, depth: int) -> dict[str, str]:
    if not isinstance(value, list | dict):
        return {name: "" if value is None else str(value)}
    if depth > MAX_DEPTH:
        return {name: json.dumps(value, ensure_ascii=False)}
    if isinstance(value, list):
        return _lined_up([_cells(name, item, depth + 1) for item in value])
    keys = {key.lower(): key for key in value if value[key]}
    main = next((keys[key] for key in _MAIN_KEYS if key in keys), None)
    cells = _cells(name, value[main], depth + 1) if main else {}
    if not (main and value.keys() <= _ABOUT_VALUE):
        for key, item in value.items():
            cells |= {} if key == "@value" else _cells(f"{name}.{key}", item, depth + 1)
    return cells


def _lined_up(items: list[dict[str, str]]) -> dict[str, str]:
    """An item that lacks a value leaves a gap, so that the second role is still the second maker's."""
    names = dict.fromkeys(name for item in items for name in item)
    if len(names) * len(items) > MOST_GAPS + 10 * sum(map(len, items)):
        raise ImportRefused(_("A record has a list whose entries have too many different fields."))
    return {
        name: "|".join(item.get(name, "") for item in items) for name in names if any(item.get(name) for item in items)
    }
