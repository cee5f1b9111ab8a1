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

from museum.importing.fields import DERIVED, LONGEST, NAME_FIELDS, TEXT_FIELDS, Values
from museum.importing.parsing.artists import read_artist
from museum.importing.parsing.columns import is_address
from museum.importing.records import Record
from museum.importing.tables.cells import one_line, tidy
from museum.lifespans import different_people
from museum.models import Painting
from museum.text import fold


@dataclass
class Merge:
    """The fields to set, and the new `Painting.imported`."""

    imported: Values
    changes: Values = field(default_factory=dict)


def said_by(record: Record) -> Values:
    """The record's values as the museum would hold them. Fields that it does not speak of are left out."""
    said: Values = {name: tidy(text) for name in TEXT_FIELDS if (text := getattr(record, name)) is not None}
    if not record.stamp:
        _normalise(said)
    elif said.get("artist") and "artist" not in record.stamp.untouched:
        said["artist"], dates = read_artist(said["artist"])
        # An untouched cell of dates describes the artist whose name was replaced.
        if dates or "artist_dates" in record.stamp.untouched:
            said["artist_dates"] = dates
    for name in LONGEST.keys() & said.keys():
        said[name] = said[name][: LONGEST[name]]
    if said.get("source_url") and not is_address(said["source_url"]):
        said["source_url"] = ""
    if not said.get("title"):
        said.pop("title", None)
    for wording, derived in DERIVED.items():
        numbers = {name: getattr(record, name) for name in derived.names}
        given = [number for number in numbers.values() if number is not None]
        if given and all(abs(number) < 32_000 for number in given):
            said |= numbers
        elif wording in said:
            said |= derived.values(said[wording])
    if record.marking:
        said["status"] = record.marking.status
    return said


def _normalise(said: Values) -> None:
    if "title" in said:
        said["title"] = one_line(said["title"])
    if said.get("artist"):
        said["artist"], dates = read_artist(said["artist"])
        said["artist_dates"] = said.get("artist_dates") or dates
    if dates := said.get("artist_dates", ""):
        # With several artists, whose dates they are is anybody's guess.
        said["artist_dates"] = "" if "|" in dates or ") (" in dates else one_line(dates).strip("()")
    if said.get("style"):
        said["style"] = one_line(said["style"].replace(";", "|").split("|")[0]).rstrip(".")


def held_by(painting: Painting, name: str) -> Any:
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


def merge_new(record: Record, said: Values) -> Merge:
    imported = said | {note: True for note in ("derived_ref", "loose") if getattr(record, note)}
    return Merge(imported, {"title": _("Untitled")} | said)


def merge(painting: Painting, record: Record, said: Values) -> Merge:
    """A `status` among the changes is what the row newly asks for, even if the painting has it already."""
    result = _merge_export(painting, record, said) if record.stamp else _merge_source(painting, said)
    changes = {name: new for name, new in result.changes.items() if not _holds(painting, name, new)}
    dates = changes.pop("artist_dates", None)
    if "artist" in changes and not same("artist", changes["artist"], held_by(painting, "artist")):
        # They come with the new artist, and never replace the dates that the museum has for them.
        if said.get("artist_dates") and not _are_former_artists_dates(painting, record, said):
            changes["artist_dates"] = said["artist_dates"]
    elif dates is not None and painting.artist and painting.artist.is_called(said.get("artist", painting.artist.name)):
        changes["artist_dates"] = dates
    return Merge(result.imported, changes)


def _holds(painting: Painting, name: str, value: Any) -> bool:
    held = held_by(painting, name)
    if name in NAME_FIELDS and held and not same(name, value, held):
        return bool(getattr(painting, name).is_called(value))
    return name != "status" and value == held


def _are_former_artists_dates(painting: Painting, record: Record, said: Values) -> bool:
    return not record.stamp and said["artist_dates"] == painting.imported.get("artist_dates")


def _merge_source(painting: Painting, said: Values) -> Merge:
    last = painting.imported
    changes = {
        name: value
        for name, value in said.items()
        # An empty cell clears a field only if the source had filled it.
        if value != last.get(name) and (name in last or value not in ("", None))
    }
    for name in changes.keys() & NAME_FIELDS:
        # A name is shared, so a source corrects only the spelling that it gave.
        held = held_by(painting, name)
        if held != last.get(name) and (same(name, said[name], held) or same(name, said[name], last.get(name))):
            del changes[name]
    # So are an artist's dates: one row neither clears them nor overrules another, unless it means a namesake.
    dates, held = changes.get("artist_dates"), held_by(painting, "artist_dates")
    if not dates or not (held in ("", last.get("artist_dates")) or different_people(dates, held)):
        changes.pop("artist_dates", None)
    for wording, derived in DERIVED.items():
        if changes.keys() & {wording, *derived.names}:
            changes |= {
                name: said[name] for name in derived.names if name in said and (said[name] or wording in changes)
            }
    return Merge(last | said, changes)


def _merge_export(painting: Painting, record: Record, said: Values) -> Merge:
    """An edited export is the curator's own hand, so what the source last said stays as it is."""
    assert record.stamp
    spoilt = {name for name in TEXT_FIELDS if name in said and _is_spoilt(said[name], held_by(painting, name))}
    said = {name: value for name, value in said.items() if name not in spoilt}
    edited = {name: value for name, value in said.items() if name not in record.stamp.untouched}
    for wording, derived in DERIVED.items():
        if all(name in record.stamp.untouched or name not in said for name in derived.names):
            if wording in edited:
                edited |= derived.values(edited[wording])
        elif wording not in edited and getattr(record, derived.names[0]) is None:
            edited = {name: value for name, value in edited.items() if name not in derived.names}
    if "artist" in edited and "artist_dates" in record.stamp.untouched and said.get("artist_dates"):
        edited["artist_dates"] = said["artist_dates"]
    if not edited:
        return Merge(painting.imported)
    # An edit counts once, so the same file sent again does not overwrite what a curator did since.
    edits = edits_taken(painting.imported)
    taken = edits.get(record.stamp.version, {})
    changes = {name: value for name, value in edited.items() if name not in taken or taken[name] != value}
    return Merge(painting.imported | {"exports": edits | {record.stamp.version: taken | edited}}, changes)


def edits_taken(imported: Values) -> dict[str, Values]:
    # Release 0.1.0 kept only the last, under "export".
    first = {imported["export"]["checks"]: imported["export"]["cells"]} if "export" in imported else {}
    return first | dict(imported.get("exports", {}))


def _is_spoilt(cell: str, text: str) -> bool:
    """Excel's doing, not an edit: its plain CSV saves "Łódź" as "?ód?", and "March 1936" as "Mar-36"."""
    if cell == text:
        return False
    if re.fullmatch(r"[^\W\d]{3,4}\.?-\d\d", cell):
        return cell[-2:] in text
    return len(cell) == len(text) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(cell, text, strict=True)
    )
