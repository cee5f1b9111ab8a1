"""Working out what a batch of rows changes, and writing it in one short transaction."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q

from museum.changes import announce_change, changing_collection
from museum.images import store_picture
from museum.importing.fields import NAME_FIELDS, Values
from museum.importing.matching.rows import ImportRow
from museum.importing.tables.cells import one_line
from museum.importing.writing.merging import current_value, first_status, merge, merge_new, next_status
from museum.importing.writing.saving import Names, save_all, set_fields
from museum.importing.writing.subjects import BatchSubjects
from museum.models import Import, ImportedChange, Painting, Source
from museum.models.imports import NO_SOURCE

# Rows in one transaction, which on SQLite holds up every rating.
BATCH_ROWS = 250


@dataclass
class Outcome:
    """What one row does to its painting."""

    row: ImportRow
    # None for a new one, until it is saved.
    painting: Painting | None
    created: bool
    # The new `Painting.imported`.
    imported: Values
    changes: Values
    # What the changed fields held.
    before: Values = field(default_factory=dict)

    @property
    def changed(self) -> bool:
        return bool(self.changes or self.row.fetched.is_new)

    @property
    def has_picture(self) -> bool:
        return self.row.fetched.is_new or bool(self.painting and self.painting.picture_id)

    def after(self, name: str) -> str:
        """The painting's `status` or `hidden_because`, once the row is in."""
        return str(self.changes.get(name, getattr(self.painting, name, "")))


def plan(batch: list[ImportRow], *, lock: bool = False) -> list[Outcome]:
    """What the rows would do to their paintings as these are now."""
    paintings = _paintings(batch, lock)
    subjects = BatchSubjects(paintings.values())
    return [_outcome(row, painting, subjects) for row, painting in paintings.items()]


def write(batch: list[ImportRow], run: Import, source_name: str) -> list[Outcome]:
    """A batch that changes no painting leaves the museum's revision, and so its caches, as they are."""
    adds = any(row.fetched.is_new or not row.stored for row in batch)
    outcomes = [] if adds else plan(batch)
    if adds or any(outcome.changed for outcome in outcomes):
        with changing_collection():
            # Imports into one source take turns, so two runs of one file make each painting once.
            sources = {key: _locked_source(key, source_name) for key in sorted({row.source_key for row in batch})}
            outcomes = plan(batch, lock=True)
            _save(outcomes, sources, run)
    elif noted := [outcome.row for outcome in outcomes if _has_new_notes(outcome)]:
        with transaction.atomic():
            _save([outcome for outcome in plan(noted, lock=True) if not outcome.changed], {}, run)
    return outcomes


def _has_new_notes(outcome: Outcome) -> bool:
    """Whether `Painting.imported` changes, as it can when no field does."""
    return outcome.painting is not None and outcome.imported != outcome.painting.imported


def _paintings(rows: list[ImportRow], lock: bool) -> dict[ImportRow, Painting | None]:
    """Each row's painting, or None for a new one. A row whose painting was deleted since matching is left out."""
    paintings = Painting.objects.select_related("artist", "style")
    paintings = paintings.select_for_update(of=["self"]) if lock else paintings
    by_pk = paintings.in_bulk([row.stored.pk for row in rows if row.stored])
    found = {row: by_pk.get(row.stored.pk) if row.stored else None for row in rows}
    # Another run of the same file may have written the new ones meanwhile.
    new: dict[str, dict[str, ImportRow]] = defaultdict(dict)
    for row in rows:
        if found[row] is None:
            new[row.source_key][row.ref] = row
    for key, by_ref in new.items():
        of_source = Q(source=None) if key == NO_SOURCE else Q(source__key=key)
        found |= {by_ref[painting.ref]: painting for painting in paintings.filter(of_source, ref__in=by_ref)}
    return {row: painting for row, painting in found.items() if painting or not row.stored}


def _image_notes(row: ImportRow) -> Values:
    """What `Painting.imported` is to keep about the row's image."""
    record, fetched = row.record, row.fetched
    if record.export_key and row.stored:
        return {}
    notes = {"image": row.image_identity, "digest": fetched.digest} if fetched.digest else {}
    if record.image_name and not (row.stored and (record.image_only or row.names_original_of(row.stored))):
        notes["image_name"] = one_line(record.image_name)
    return notes


def _outcome(row: ImportRow, painting: Painting | None, subjects: BatchSubjects) -> Outcome:
    merged = merge(painting, row.record, row.values, subjects) if painting else merge_new(row.record, row.values)
    imported, changes = merged.imported | _image_notes(row), merged.changes
    outcome = Outcome(row, painting, painting is None, imported, changes)
    wanted = changes.pop("status", None)
    if painting is None:
        changes |= first_status(row.record, wanted, outcome.has_picture)
        return outcome
    status = next_status(painting, row.record, wanted, outcome.has_picture)
    if any(value != getattr(painting, name) for name, value in status.items()):
        changes |= status
    if row.ref != painting.ref:
        changes["ref"] = row.ref
        imported.pop("derived_ref", None)
    outcome.before = {
        name: subjects.of(painting) if name == "subjects" else current_value(painting, name) for name in changes
    }
    return outcome


def _locked_source(key: str, name: str) -> Source | None:
    """A new one is called `name`, with a number after it if that name is taken."""
    if key == NO_SOURCE:
        return None
    if source := Source.objects.select_for_update().filter(key=key).first():
        return source
    name = name[:240]
    namesakes = set(Source.objects.filter(name__startswith=name).values_list("name", flat=True))
    choices = [name, *(f"{name} ({number})" for number in range(2, len(namesakes) + 2))]
    free = next(choice for choice in choices if choice not in namesakes)
    return Source.objects.select_for_update().get_or_create(key=key, defaults={"name": free})[0]


def _save(outcomes: list[Outcome], sources: dict[str, Source | None], run: Import) -> None:
    """Write the paintings, and for each an `ImportedChange` by which it can be undone."""
    outcomes = [outcome for outcome in outcomes if outcome.changed or _has_new_notes(outcome)]
    names = Names([(outcome.painting, outcome.changes) for outcome in outcomes])
    subjects = BatchSubjects(outcome.painting for outcome in outcomes)
    changes, listed = [], []
    for outcome in outcomes:
        row = outcome.row
        painting = outcome.painting or Painting(source=sources[row.source_key], ref=row.ref)
        change = ImportedChange(run=run, painting=painting, created=outcome.created)
        if not outcome.created:
            change.before, change.after = outcome.before | {"imported": painting.imported}, dict(outcome.changes)
            # With their dates, an undo finds the right namesake, or makes the artist again.
            change.before["artist_dates"] = current_value(painting, "artist_dates")
        if "ref" in change.after:
            painting.remember_ref(painting.ref)
        if row.fetched.prepared:
            change.old_picture_id = painting.picture_id
            painting.picture = store_picture(row.fetched.prepared)
            change.after["picture_id"] = painting.picture_id
        typed = bool(row.record.export_key and row.stored)
        set_fields(painting, outcome.changes, names, typed=typed)
        if "subjects" in outcome.changes:
            listed.append((painting, outcome.changes["subjects"], typed))
        change.after |= {name: current_value(painting, name) for name in change.after.keys() & NAME_FIELDS}
        painting.imported, outcome.painting = outcome.imported, painting
        if outcome.changed:
            changes.append(change)
    Painting.objects.bulk_create([each.painting for each in outcomes if each.painting and each.created])
    save_all([each.painting for each in outcomes if each.painting and not each.created])
    subjects.save(listed)
    ImportedChange.objects.bulk_create(changes, ignore_conflicts=True)
    if changes:
        announce_change(change.painting.pk for change in changes)
