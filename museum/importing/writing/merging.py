"""The three-way merge: a field changes only if the source says something else than it said last time.

Subjects are merged as a set: only those that the source has added or dropped since then change.

`Painting.imported` holds what the source last said, field by field, and these notes:
  image, digest, image_name   the image's identity, its content, and what the table called it
  derived_ref, loose          the record's `derived_ref` and `image_only`
  exports                     the cells taken from each edited export, by the version in its key
"""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.fields import DERIVED, NAME_FIELDS, TEXT_FIELDS, Values
from museum.importing.parsing.export_keys import exported_among
from museum.importing.records import ExportKey, Record
from museum.importing.writing.subjects import BatchSubjects
from museum.lifespans import different_people
from museum.models import Painting
from museum.text import fold

PUBLISHED, DRAFT, WITHDRAWN = Painting.Status.PUBLISHED, Painting.Status.DRAFT, Painting.Status.WITHDRAWN
Hidden = Painting.HiddenBecause


@dataclass
class Merge:
    """The fields to set, and the new `Painting.imported`."""

    imported: Values
    changes: Values


def current_value(painting: Painting, name: str) -> Any:
    """A painting's field as a source would give it. An inferred style counts as none."""
    match name:
        case "artist":
            return painting.artist.name if painting.artist else ""
        case "artist_dates":
            return painting.artist.dates if painting.artist else ""
        case "style":
            return painting.style.name if painting.style and not painting.style_inferred else ""
    return getattr(painting, name)


def same(name: str, one: Any, other: Any) -> bool:
    """Whether two values of a field are equal, or are one name spelt in two ways."""
    return bool(one == other or (name in NAME_FIELDS and fold(one or "") == fold(other or "")))


def merge_new(record: Record, values: Values) -> Merge:
    notes = {"derived_ref": record.derived_ref, "loose": record.image_only}
    imported = values | {note: True for note, is_so in notes.items() if is_so}
    return Merge(imported, {"title": _("Untitled")} | values)


def merge(painting: Painting, record: Record, values: Values, subjects: BatchSubjects) -> Merge:
    """A `status` among the changes is what the row newly asks for, even if the painting has it already."""
    key = record.export_key
    result = _merge_export(painting, record, key, values) if key else _merge_source(painting, values)
    listed = result.changes.pop("subjects", None)
    changes = {name: new for name, new in result.changes.items() if name == "status" or not _has(painting, name, new)}
    if listed is not None and (names := _merge_subjects(painting, key, listed, subjects)) != subjects.of(painting):
        changes["subjects"] = names
    artist, dates = painting.artist, changes.pop("artist_dates", None)
    if "artist" in changes and not same("artist", changes["artist"], current_value(painting, "artist")):
        # Dates come with the new artist, unless they are left over from the former one.
        if (given := values.get("artist_dates")) and (key or given != painting.imported.get("artist_dates")):
            changes["artist_dates"] = given
    elif dates is not None and artist and artist.is_called(values.get("artist", artist.name)):
        changes["artist_dates"] = dates
    return Merge(result.imported, changes)


def _has(painting: Painting, name: str, value: Any) -> bool:
    """Whether the field holds this value, or an artist or style that used to go by this name."""
    current = current_value(painting, name)
    if name in NAME_FIELDS and current and not same(name, value, current):
        return bool(getattr(painting, name).is_called(value))
    return bool(value == current)


def _merge_source(painting: Painting, values: Values) -> Merge:
    last = painting.imported
    changes = {
        name: value
        for name, value in values.items()
        # An empty cell clears a field only if the source had filled it.
        if value != last.get(name) and (name in last or value not in ("", None, []))
    }
    for name in changes.keys() & NAME_FIELDS:
        # A name is shared, so a source corrects only the spelling that it gave.
        new, old, current = values[name], last.get(name), current_value(painting, name)
        if current != old and (same(name, new, current) or same(name, new, old)):
            del changes[name]
    # So are an artist's dates: one row neither clears them nor overrules another, unless it means a namesake.
    dates, current = changes.get("artist_dates"), current_value(painting, "artist_dates")
    if not dates or not (current in ("", last.get("artist_dates")) or different_people(dates, current)):
        changes.pop("artist_dates", None)
    for wording, derived in DERIVED.items():
        if changes.keys() & {wording, *derived.names}:
            numbers = {name: values[name] for name in derived.names if name in values}
            changes |= {name: number for name, number in numbers.items() if number or wording in changes}
    return Merge(last | values, changes)


def _merge_export(painting: Painting, record: Record, key: ExportKey, values: Values) -> Merge:
    """Only edited cells count. They are the curator's edits, so what the source last said stays as it is."""
    garbled = {name for name in values.keys() & TEXT_FIELDS if _is_garbled(values[name], current_value(painting, name))}
    values = {name: value for name, value in values.items() if name not in garbled}
    edited = {name: value for name, value in values.items() if name not in key.untouched}
    for wording, derived in DERIVED.items():
        if all(name in key.untouched or name not in values for name in derived.names):
            if wording in edited:
                edited |= derived.values(edited[wording])
        elif wording not in edited and getattr(record, derived.names[0]) is None:
            edited = {name: value for name, value in edited.items() if name not in derived.names}
    if "artist" in edited and "artist_dates" in key.untouched and values.get("artist_dates"):
        edited["artist_dates"] = values["artist_dates"]
    if not edited:
        return Merge(painting.imported, {})
    # An edit counts once, so the same file sent again does not overwrite what a curator did since.
    edits = edits_taken(painting.imported)
    taken = edits.get(key.version, {})
    changes = {name: value for name, value in edited.items() if name not in taken or taken[name] != value}
    return Merge(painting.imported | {"exports": edits | {key.version: taken | edited}}, changes)


def _merge_subjects(painting: Painting, key: ExportKey | None, new: list[str], subjects: BatchSubjects) -> list[str]:
    if not key:
        return subjects.merged(painting, painting.imported.get("subjects", []), new, typed=False)
    old = edits_taken(painting.imported).get(key.version, {}).get("subjects")
    if old is None:
        old = exported_among([*new, *subjects.spellings(painting)], key, "subjects")
    held = subjects.of(painting)
    return subjects.merged(painting, _ungarbled(old, held), _ungarbled(new, held), typed=True)


def _ungarbled(names: list[str], held: list[str]) -> list[str]:
    """With the painting's own names in place of what Excel made of them."""
    return [meant for name in names for meant in [own for own in held if _is_garbled(name, own)] or [name]]


def edits_taken(imported: Values) -> dict[str, Values]:
    # Release 0.1.0 kept only the last, under "export".
    first = {imported["export"]["checks"]: imported["export"]["cells"]} if "export" in imported else {}
    return first | dict(imported.get("exports", {}))


def _is_garbled(cell: str, text: str) -> bool:
    """Whether Excel changed the cell: its plain CSV saves "Łódź" as "?ód?", and "March 1936" as "Mar-36"."""
    if cell == text:
        return False
    if re.fullmatch(r"[^\W\d]{3,4}\.?-\d\d", cell):
        return cell[-2:] in text
    return len(cell) == len(text) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(cell, text, strict=True)
    )


def first_status(record: Record, wanted: str | None, has_picture: bool) -> Values:
    """`status` and `hidden_because` for a new painting."""
    return _fields(wanted or PUBLISHED, has_picture, "" if record.export_key else Hidden.MARKED)


def next_status(painting: Painting, record: Record, wanted: str | None, has_picture: bool) -> Values:
    """The same for a painting that the museum has. `wanted` is the row's status, if it differs from last time."""
    if record.export_key:
        return _after_export(painting, wanted, has_picture)
    in_source = wanted or painting.imported.get("status", PUBLISHED)
    if painting.status == PUBLISHED:
        return _fields(wanted or PUBLISHED, has_picture, Hidden.MARKED)
    # An image on its own publishes a painting that came from a table only if the image was all it lacked.
    only_an_image = record.image_only and not painting.imported.get("loose")
    if not painting.hidden_because or (only_an_image and painting.hidden_because != Hidden.NO_IMAGE):
        return {}
    return _fields(in_source, has_picture, Hidden.MARKED)


def _after_export(painting: Painting, wanted: str | None, has_picture: bool) -> Values:
    """An edited status counts as the curator's choice, which no later import reverses."""
    if wanted:
        return _fields(wanted, has_picture, "")
    return _fields(PUBLISHED, True, "") if painting.hidden_because == Hidden.NO_IMAGE and has_picture else {}


def _fields(status: str, has_picture: bool, because: str) -> Values:
    if status != PUBLISHED:
        return {"status": status, "hidden_because": because}
    if has_picture:
        return {"status": PUBLISHED, "hidden_because": ""}
    return {"status": DRAFT, "hidden_because": Hidden.NO_IMAGE}
