"""The three-way merge: a field changes only if the source says something else than it said last time.

`Painting.imported` holds what the source last said, field by field, and these notes:
  image, digest, image_name   the image's identity, its content, and what the table called it
  derived_ref, loose          as in the record
  export                      the cells last taken from an edited export
  retired                     withdrawn by an undo, not by a curator, so that importing it again hangs it
"""

import re
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.cells import one_line, tidy
from museum.importing.columns import is_address
from museum.importing.records import TEXT_FIELDS, Record
from museum.importing.wording import read_artist, read_dimensions, read_years
from museum.models import Painting
from museum.text import fold

Values = dict[str, Any]

NAMES = ("artist", "style")
DERIVED = {"date": ("year_from", "year_to"), "dimensions": ("height_cm", "width_cm")}
LONGEST = {"title": 2000, "artist": 255, "artist_dates": 255, "style": 255, "source_url": 2000}
STATUSES = {"draft": "draft", "hung": "hung", "published": "hung", "withdrawn": "withdrawn"}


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
        said["artist"] = read_artist(said["artist"])[0]
    for name in LONGEST.keys() & said.keys():
        said[name] = said[name][: LONGEST[name]]
    if said.get("source_url") and not is_address(said["source_url"]):
        said["source_url"] = ""
    if not said.get("title"):
        said.pop("title", None)
    for wording, (first, second) in DERIVED.items():
        pair = getattr(record, first), getattr(record, second)
        if pair != (None, None) and all(abs(number or 0) < 32_000 for number in pair):
            said[first], said[second] = pair
        elif wording in said:
            said[first], said[second] = _derive(wording, said[wording])
    if status := STATUSES.get(fold(record.status or "")):
        said["status"] = status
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


def _derive(wording: str, text: str) -> tuple[Any, Any]:
    return read_years(text) if wording == "date" else read_dimensions(text)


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
    return bool(one == other or (name in NAMES and fold(one or "") == fold(other or "")))


def merge_new(record: Record, said: Values) -> Merge:
    imported = said | {note: True for note in ("derived_ref", "loose") if getattr(record, note)}
    return Merge(imported, {"title": _("Untitled")} | said)


def merge(painting: Painting, record: Record, said: Values) -> Merge:
    result = _merge_export(painting, record, said) if record.stamp else _merge_source(painting, said)
    result.changes = {name: new for name, new in result.changes.items() if not same(name, new, held_by(painting, name))}
    if "artist" in result.changes or not painting.artist:
        result.changes.pop("artist_dates", None)
    return result


def _merge_source(painting: Painting, said: Values) -> Merge:
    last = painting.imported
    changes = {
        name: value
        for name, value in said.items()
        # An empty cell clears a field only if the source had filled it.
        if not same(name, value, last.get(name)) and (name in last or value not in ("", None))
    }
    # All of an artist's paintings share the dates, so one row neither clears them nor overrules another.
    if not changes.get("artist_dates") or held_by(painting, "artist_dates") not in ("", last.get("artist_dates")):
        changes.pop("artist_dates", None)
    for wording, pair in DERIVED.items():
        if changes.keys() & {wording, *pair}:
            changes |= {name: said[name] for name in pair if name in said and (said[name] or wording in changes)}
    return Merge(last | said, changes)


def _merge_export(painting: Painting, record: Record, said: Values) -> Merge:
    """An edited export is the curator's own hand, so what the source last said stays as it is."""
    assert record.stamp
    spoilt = {name for name in TEXT_FIELDS if name in said and _is_spoilt(said[name], held_by(painting, name))}
    said = {name: value for name, value in said.items() if name not in spoilt}
    edited = {name: value for name, value in said.items() if name not in record.stamp.untouched}
    for wording, pair in DERIVED.items():
        if all(name in record.stamp.untouched or name not in said for name in pair):
            if wording in edited:
                edited |= zip(pair, _derive(wording, edited[wording]), strict=True)
        elif wording not in edited and getattr(record, pair[0]) is None:
            edited = {name: value for name, value in edited.items() if name not in pair}
    last = painting.imported.get("export", {})
    taken = last["cells"] if last.get("checks") == record.stamp.checks else {}
    changes = {name: value for name, value in edited.items() if name not in taken or taken[name] != value}
    # A cell that was edited, imported, and then put back.
    changes |= {name: said[name] for name in taken if name in said and name not in edited}
    note = {"export": {"checks": record.stamp.checks, "cells": edited}} if edited or taken else {}
    return Merge(painting.imported | note, changes)


def _is_spoilt(cell: str, text: str) -> bool:
    """Excel's doing, not an edit: its plain CSV saves "Łódź" as "?ód?", and "March 1936" as "Mar-36"."""
    if cell == text:
        return False
    if re.fullmatch(r"[^\W\d]{3,4}\.?-\d\d", cell):
        return cell[-2:] in text
    return len(cell) == len(text) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(cell, text, strict=True)
    )
