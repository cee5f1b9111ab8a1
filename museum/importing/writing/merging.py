"""The three-way merge: a field changes only if the source says something else than it said last time.

`Painting.imported` holds what the source last said, field by field, and these notes:
  image, digest, image_name   the image's identity, its content, and what the table called it
  derived_ref, loose          as in the record
  exports                     the cells taken from each edited export, by its version
"""

import re
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.fields import DERIVED, NAME_FIELDS, TEXT_FIELDS, Values
from museum.importing.records import Record
from museum.lifespans import different_people
from museum.models import Painting
from museum.text import fold


@dataclass
class Merge:
    """The fields to set, and the new `Painting.imported`."""

    imported: Values
    changes: Values = field(default_factory=dict)


def current_value(painting: Painting, name: str) -> Any:
    match name:
        case "artist":
            return painting.artist.name if painting.artist else ""
        case "artist_dates":
            return painting.artist.dates if painting.artist else ""
        case "style":
            return painting.style.name if painting.style and not painting.style_inferred else ""
    return getattr(painting, name)


def same(name: str, one: Any, other: Any) -> bool:
    return bool(one == other or (name in NAME_FIELDS and fold(one or "") == fold(other or "")))


def merge_new(record: Record, values: Values) -> Merge:
    notes = {"derived_ref": record.derived_ref, "loose": record.image_only}
    imported = values | {note: True for note, is_so in notes.items() if is_so}
    return Merge(imported, {"title": _("Untitled")} | values)


def merge(painting: Painting, record: Record, values: Values) -> Merge:
    """A `status` among the changes is what the row newly asks for, even if the painting has it already."""
    result = _merge_export(painting, record, values) if record.export_key else _merge_source(painting, values)
    changes = {name: new for name, new in result.changes.items() if not _holds(painting, name, new)}
    dates = changes.pop("artist_dates", None)
    if "artist" in changes and not same("artist", changes["artist"], current_value(painting, "artist")):
        # They come with the new artist, and never replace the dates that the museum has for them.
        if values.get("artist_dates") and not _are_former_artists_dates(painting, record, values):
            changes["artist_dates"] = values["artist_dates"]
    elif (
        dates is not None and painting.artist and painting.artist.is_called(values.get("artist", painting.artist.name))
    ):
        changes["artist_dates"] = dates
    return Merge(result.imported, changes)


def _holds(painting: Painting, name: str, value: Any) -> bool:
    current = current_value(painting, name)
    if name in NAME_FIELDS and current and not same(name, value, current):
        return bool(getattr(painting, name).is_called(value))
    return name != "status" and value == current


def _are_former_artists_dates(painting: Painting, record: Record, values: Values) -> bool:
    return not record.export_key and values["artist_dates"] == painting.imported.get("artist_dates")


def _merge_source(painting: Painting, values: Values) -> Merge:
    last = painting.imported
    changes = {
        name: value
        for name, value in values.items()
        # An empty cell clears a field only if the source had filled it.
        if value != last.get(name) and (name in last or value not in ("", None))
    }
    for name in changes.keys() & NAME_FIELDS:
        # A name is shared, so a source corrects only the spelling that it gave.
        current = current_value(painting, name)
        if current != last.get(name) and (
            same(name, values[name], current) or same(name, values[name], last.get(name))
        ):
            del changes[name]
    # So are an artist's dates: one row neither clears them nor overrules another, unless it means a namesake.
    dates, current = changes.get("artist_dates"), current_value(painting, "artist_dates")
    if not dates or not (current in ("", last.get("artist_dates")) or different_people(dates, current)):
        changes.pop("artist_dates", None)
    for wording, derived in DERIVED.items():
        if changes.keys() & {wording, *derived.names}:
            changes |= {
                name: values[name] for name in derived.names if name in values and (values[name] or wording in changes)
            }
    return Merge(last | values, changes)


def _merge_export(painting: Painting, record: Record, values: Values) -> Merge:
    """An edited export is the curator's own hand, so what the source last said stays as it is."""
    assert record.export_key
    garbled = {
        name for name in TEXT_FIELDS if name in values and _is_garbled(values[name], current_value(painting, name))
    }
    values = {name: value for name, value in values.items() if name not in garbled}
    edited = {name: value for name, value in values.items() if name not in record.export_key.untouched}
    for wording, derived in DERIVED.items():
        if all(name in record.export_key.untouched or name not in values for name in derived.names):
            if wording in edited:
                edited |= derived.values(edited[wording])
        elif wording not in edited and getattr(record, derived.names[0]) is None:
            edited = {name: value for name, value in edited.items() if name not in derived.names}
    if "artist" in edited and "artist_dates" in record.export_key.untouched and values.get("artist_dates"):
        edited["artist_dates"] = values["artist_dates"]
    if not edited:
        return Merge(painting.imported)
    # An edit counts once, so the same file sent again does not overwrite what a curator did since.
    edits = edits_taken(painting.imported)
    taken = edits.get(record.export_key.version, {})
    changes = {name: value for name, value in edited.items() if name not in taken or taken[name] != value}
    return Merge(painting.imported | {"exports": edits | {record.export_key.version: taken | edited}}, changes)


def edits_taken(imported: Values) -> dict[str, Values]:
    # Release 0.1.0 kept only the last, under "export".
    first = {imported["export"]["checks"]: imported["export"]["cells"]} if "export" in imported else {}
    return first | dict(imported.get("exports", {}))


def _is_garbled(cell: str, text: str) -> bool:
    """Excel's doing, not an edit: its plain CSV saves "Łódź" as "?ód?", and "March 1936" as "Mar-36"."""
    if cell == text:
        return False
    if re.fullmatch(r"[^\W\d]{3,4}\.?-\d\d", cell):
        return cell[-2:] in text
    return len(cell) == len(text) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(cell, text, strict=True)
    )
