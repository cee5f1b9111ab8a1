"""The three-way merge: a field changes only if the source says something else than it said last time."""

from museum.importing.fields import DERIVED, NAME_FIELDS, PUBLIC_SIZE, RECORD_FIELDS, TEXT_FIELDS, Values
from museum.importing.matching.readings import READ_IN_FULL
from museum.importing.matching.rows import ImportRow
from museum.importing.parsing.export_cells import is_garbled
from museum.importing.writing.image_use import merged_image_use
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.rereading import curators_fields, is_first_rereading
from museum.importing.writing.saving import Parts
from museum.importing.writing.statuses import merged_status
from museum.models import Painting

_MAKERS = ("artist", "artist_dates")
# Those that simply take what the source newly says.
_PLAIN = {*RECORD_FIELDS, PUBLIC_SIZE} - {*_MAKERS, *NAME_FIELDS, "subjects", "image_use"}


def merge(row: ImportRow, painting: Painting | None, parts: Parts) -> Outcome:
    """What the row does to its painting, or to none if it is new."""
    outcome = Outcome(row, painting, painting is None, dict(painting.imported) if painting else {})
    if painting is None:
        _read_new(outcome, parts)
    elif row.export:
        _read_edits(outcome, painting, row.export.key.untouched)
    else:
        _read_again(outcome, painting, parts)
    plain = {name: value for name, value in outcome.said.items() if name in _PLAIN}
    outcome.changes |= _differing(painting, plain | {"image_use": merged_image_use(outcome)})
    for part in parts:
        if (value := part.merge(outcome)) is not None:
            outcome.changes[part.name] = value
    if _differing(painting, status := merged_status(outcome)):
        outcome.changes |= status
    if painting and row.ref != painting.ref:
        outcome.changes["ref"] = row.ref
        outcome.imported.pop("derived_ref", None)
    if painting:
        outcome.before = parts.values_of(painting, outcome.changes)
    return outcome


def _differing(painting: Painting | None, values: Values) -> Values:
    return {name: value for name, value in values.items() if value != getattr(painting, name)} if painting else values


def _read_new(outcome: Outcome, parts: Parts) -> None:
    record, values = outcome.row.record, outcome.row.values
    notes = {"derived_ref": record.derived_ref, "loose": record.image_only, READ_IN_FULL: True}
    outcome.note(values | {note: True for note, is_so in notes.items() if is_so})
    outcome.said = values if "title" in values else values | {"title": parts.untitled}


def _read_again(outcome: Outcome, painting: Painting, parts: Parts) -> None:
    row, last = outcome.row, painting.imported
    if row.translations:
        row.translations.settle(last)
    said = {
        name: value
        for name, value in row.values.items()
        # An empty cell clears a field only if the source had filled it.
        if value != last.get(name) and (name in last or value not in ("", None, []))
    }
    for wording, derived in DERIVED.items():
        if said.keys() & {wording, *derived.names}:
            numbers = {name: row.values[name] for name in derived.names if name in row.values}
            said |= {name: number for name, number in numbers.items() if number or wording in said}
    if is_first_rereading(row, last):
        outcome.rereads = True
        outcome.note({READ_IN_FULL: True})
    # What an image's name or metadata says overrules no curator, and nor does a row that is only read better.
    if row.record.image_only or outcome.rereads:
        own = {name: said[name] for name in said.keys() & {*_PLAIN, "style"}}
        for name in curators_fields(own, last, lambda name: parts.values_of(painting, [name])[name]):
            said.pop(name, None)
    outcome.note(row.values)
    outcome.said = said


def _read_edits(outcome: Outcome, painting: Painting, untouched: frozenset[str]) -> None:
    """Only an export's edited cells count."""
    values = {name: value for name, value in outcome.row.values.items() if name not in _MAKERS}
    edited = {name: value for name, value in values.items() if name not in untouched}
    for name in edited.keys() & {*TEXT_FIELDS, "style_introduction"}:
        if is_garbled(edited[name], _text_of(painting, name)):
            del edited[name]
    for wording, derived in DERIVED.items():
        if all(name in untouched or name not in values for name in derived.names):
            if wording in edited:
                edited |= derived.values(edited[wording])
        elif wording not in edited and getattr(outcome.row.record, derived.names[0]) is None:
            edited = {name: value for name, value in edited.items() if name not in derived.names}
    # An edit counts once, so the same file sent again does not overwrite what a curator did since.
    taken = outcome.last
    outcome.said = {name: value for name, value in edited.items() if name not in taken or taken[name] != value}
    outcome.note(edited)


def _text_of(painting: Painting, name: str) -> str:
    if name == "style_introduction":
        return painting.style.introduction if painting.style else ""
    return str(getattr(painting, name) or "")
