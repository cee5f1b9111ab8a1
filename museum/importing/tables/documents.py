"""Nested records, from JSON or XML, flattened into a table."""

import json
import re
from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from museum.importing.languages import InLanguages
from museum.importing.records import ImportRefused
from museum.importing.tables.grid import Table, filled
from museum.importing.tables.languages import cells_of, in_languages, is_translated
from museum.importing.tables.measurements import sides_in

MAX_DEPTH = 8
MAX_COLUMNS = 2000
MOST_GAPS = 100_000
# Where Airtable, Elasticsearch and JSON:API keep a record's own fields.
_WRAPPERS = ("fields", "_source", "attributes")
# What stands for a nested object: the name of a creator, the address of an image.
_MAIN_KEYS = (
    *("@value", "value", "full_name", "fullname", "displayname", "display_name", "name", "label", "text", "none", "en"),
    *("term", "preflabel", "literal", "namfullname"),
    *("image_url", "imageurl", "baseimageurl", "original", "large", "print", "web", "url", "src", "path", "file"),
    *("title", "description", "uri"),
)
# What SPARQL and JSON-LD say of a plain value.
_ABOUT_VALUE = {"value", "type", "datatype", "xml:lang", "@value", "@type", "@language"}
_GROUP_NAMES = {"name", "title", "label"}
_TRUE_OF_MEMBERS = {"artist", "creator", "public", "published", "private", "visibility"}
# The marks that keep one of a record's images from the public: each key's pattern, with the values that do.
_NOT_PUBLIC = (
    (re.compile(r"(is_?|adm)?(public(_?access)?|published|publish(web(nopassword)?)?)"), {"false", "no", "n", "0"}),
    (re.compile(r"(is_?)?(private|hidden|internal|deleted)"), {"true", "yes", "y", "1"}),
    (re.compile(r"visibility|access|status"), {"private", "hidden", "internal", "deleted"}),
)
_OF_IMAGES = re.compile(r"image|media|photo|picture|file|asset|reproduction", re.IGNORECASE)
# The column that counts them, so that they are listed as not used.
PRIVATE_IMAGES = gettext_noop("left out as not for the web")

Nested = dict[str, Any]


def inherited(kind: str, group: Nested) -> Nested:
    """A group's fields as columns of its works. An artist's name is theirs, but an artist's id or date is not."""

    def heading(key: str) -> str:
        return (
            kind if key.lower() in _GROUP_NAMES else key if key.lower() in _TRUE_OF_MEMBERS else f"outer {kind}.{key}"
        )

    return {heading(key): value for key, value in group.items()}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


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
    lists = {key for key in header if {key, key.split(".")[0], key.split("@")[0]} & lists}
    return Table(header, len(header), filled(rows), lists=lists, is_nested=True)


def _unwrapped(record: dict[str, Any]) -> dict[str, Any]:
    for wrapper in _WRAPPERS:
        if isinstance(record.get(wrapper), dict):
            record = {key: value for key, value in record.items() if key != wrapper} | record[wrapper]
    return record


def flatten(record: Nested) -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, value in _unwrapped(record).items():
        if isinstance(value, list | dict) and _OF_IMAGES.search(key):
            public = [each for each in listed(value) if not _is_private(each)]
            if count := len(listed(value)) - len(public):
                cells[PRIVATE_IMAGES], value = str(count), public
        cells |= sides_in(key, value) or _cells(key, value, 0)
    return cells


def _is_private(image: Any) -> bool:
    return isinstance(image, dict) and any(
        keys.fullmatch(key.lower()) and str(value).lower() in values
        for key, value in image.items()
        for keys, values in _NOT_PUBLIC
    )


def _cells(name: str, value: Any, depth: int) -> dict[str, str]:
    if not isinstance(value, list | dict):
        if isinstance(value, InLanguages):
            return cells_of(name, value)
        return {name: "" if value is None else str(value)}
    if is_translated(name) and (tagged := in_languages(value)):
        return cells_of(name, tagged)
    if depth > MAX_DEPTH:
        return {name: json.dumps(value, ensure_ascii=False)}
    if isinstance(value, list):
        return _lined_up([_cells(name, item, depth + 1) for item in value])
    # Of a tree of terms, the leaves are the record's.
    if isinstance(value.get("children"), list) and value.keys() <= {"children", "id", "name"}:
        return _cells(name, value["children"], depth + 1)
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
