"""JSON records, flattened into a table."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.encodings import Encoding, encoding_of
from museum.importing.tables.grid import IsHeading, Table, filled

MAX_DEPTH = 5
MAX_COLUMNS = 2000
# Where Airtable, Elasticsearch and JSON:API keep a record's own fields.
_WRAPPERS = ("fields", "_source", "attributes")
# What stands for a nested object: the name of a creator, the address of an image.
_MAIN_KEYS = (
    *("@value", "value", "full_name", "fullname", "displayname", "display_name", "name", "label", "text", "en"),
    *("image_url", "imageurl", "baseimageurl", "original", "large", "print", "web", "url", "src", "path", "file"),
    *("title", "description"),
)


def load_json(data: bytes, name: str, chosen: str = "") -> tuple[Any, Encoding]:
    encoding = encoding_of(data, name, chosen)
    return _parse(data.decode(encoding.codec), name), encoding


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


def table_of_json(document: Any, is_heading: IsHeading) -> Table:
    """A row for each record, numbered from 1. Several values in one field are joined by "|"."""
    nested = [record for record in _records(document, is_heading) or [document] if isinstance(record, dict)]
    records = [_flatten(record) for record in nested]
    header = list(dict.fromkeys(name for record in records for name in record))
    if not header:
        raise ImportRefused(_("The JSON holds no records. It should be a list of objects, one for each row."))
    if len(header) > MAX_COLUMNS:
        raise ImportRefused(_("The JSON's records have over %(limit)d different fields.") % {"limit": MAX_COLUMNS})
    rows = enumerate(([record.get(name, "") for name in header] for record in records), 1)
    lists = {key for record in nested for key, value in _unwrapped(record).items() if isinstance(value, list)}
    return Table(header, len(header), filled(rows), lists={name for name in header if name.split(".")[0] in lists})


def _records(node: Any, is_heading: IsHeading, depth: int = 0) -> list[Any]:
    """The list of objects with the most known fields, or else the longest, however the export wraps it."""

    def fit(records: list[Any]) -> tuple[int, int]:
        return sum(map(is_heading, {name for record in records[:20] for name in _flatten(record)})), len(records)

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


def _flatten(record: dict[str, Any]) -> dict[str, str]:
    values = defaultdict(list)
    for key, value in _unwrapped(record).items():
        for name, text in _leaves(key, value, 0):
            values[name].append(text)
    return {name: "|".join(filter(None, texts)) for name, texts in values.items()}


def _leaves(name: str, value: Any, depth: int) -> Iterator[tuple[str, str]]:
    if depth > MAX_DEPTH:
        return
    if isinstance(value, list):
        for item in value:
            yield from _leaves(name, item, depth + 1)
    elif isinstance(value, dict):
        keys = {key.lower(): key for key in value if value[key]}
        if main := next((keys[key] for key in _MAIN_KEYS if key in keys), None):
            yield from _leaves(name, value[main], depth + 1)
        for key, item in value.items():
            yield from _leaves(f"{name}.{key}", item, depth + 1)
    else:
        yield name, "" if value is None else str(value)
