"""Working out what a batch of rows changes, and writing it in one short transaction."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Q

from museum.changes import announce_change, changing_collection
from museum.images import store_picture
from museum.importing.fields import Values
from museum.importing.matching.rows import ImportRow
from museum.importing.writing.labels import Labels
from museum.importing.writing.merging import merge
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.parts import Edit
from museum.importing.writing.saving import Parts, save_edits
from museum.models import Import, ImportedChange, Painting, Picture, Source
from museum.models.imports import NO_SOURCE

# Rows in one transaction, which on SQLite holds up every rating.
BATCH_ROWS = 250
# What the merge asks of a painting whose row says nothing new.
_GLANCED = ("ref", "status", "hidden_because", "picture", "image_use", "label_values", "imported")


def plan(batch: list[ImportRow], *, lock: bool = False) -> list[Outcome]:
    """What the rows would do to their paintings as these are now."""
    paintings = _paintings(batch, lock)
    parts = Parts(paintings.values())
    return [merge(row, painting, parts) for row, painting in paintings.items()]


def write(batch: list[ImportRow], run: Import, source_name: str) -> list[Outcome]:
    """A batch that changes no painting leaves the museum's revision, and so its caches, as they are."""
    is_sure = _surely_changes(batch)
    outcomes = [] if is_sure else plan(batch)
    if is_sure or any(outcome.changed for outcome in outcomes):
        with changing_collection():
            # Imports into one source take turns, so two runs of one file make each painting once.
            sources = {key: _locked_source(key, source_name) for key in sorted({row.source_key for row in batch})}
            outcomes = plan(batch, lock=True)
            if Labels([]).add_missing(outcomes, run):
                outcomes = plan(batch, lock=True)
            _save(outcomes, sources, run)
    elif noted := [outcome.row for outcome in outcomes if _has_new_notes(outcome)]:
        with transaction.atomic():
            _save([outcome for outcome in plan(noted, lock=True) if not outcome.changed], {}, run)
    return outcomes


def _surely_changes(batch: list[ImportRow]) -> bool:
    """Trying its likeliest row saves planning most batches twice, which is a fifth of a correction's time."""
    if any(not row.stored or any(each.is_new for each in row.fetches) for row in batch):
        return True
    return any(outcome.changed for outcome in plan([row for row in batch if not _repeats(row)][:1]))


def _repeats(row: ImportRow) -> bool:
    """Whether its texts and makers are what they were last time, or when it was exported."""
    if row.export:
        return row.export.is_untouched
    last = row.stored.imported if row.stored else {}
    said = last.get("translations", {})
    if row.translations and any(text != said.get(key, "") for key, text in row.translations.texts.items()):
        return False
    return row.values.items() <= last.items() and row.makers in (None, last.get("makers"))


def _has_new_notes(outcome: Outcome) -> bool:
    """Whether `Painting.imported` changes, as it can when no field does."""
    return outcome.painting is not None and outcome.imported != outcome.painting.imported


def _paintings(rows: list[ImportRow], lock: bool) -> dict[ImportRow, Painting | None]:
    """Each row's painting, or None for a new one. A row whose painting was deleted since matching is left out."""
    paintings = Painting.objects.select_related("artist", "style")
    paintings = paintings.select_for_update(of=["self"]) if lock else paintings
    # Reading the whole of these paintings makes importing an unchanged file a fifth slower.
    glanced = {row.stored.pk for row in rows if row.stored and not lock and _repeats(row)}
    by_pk = Painting.objects.only(*_GLANCED).in_bulk(glanced)
    by_pk |= paintings.in_bulk({row.stored.pk for row in rows if row.stored} - glanced)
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
    edits = [_edit(outcome, sources) for outcome in outcomes]
    save_edits(edits)
    changed = [(outcome, edit) for outcome, edit in zip(outcomes, edits, strict=True) if outcome.changed]
    ImportedChange.objects.bulk_create(
        (_recorded(edit, run, each.created) for each, edit in changed), ignore_conflicts=True
    )
    if replaced := {digest for edit in edits for digest in _digests(edit.before) - _digests(edit.changes)}:
        run.replaced_pictures.add(*Picture.objects.filter(digest__in=replaced).values_list("pk", flat=True))
    if changed:
        announce_change(edit.painting.pk for _outcome, edit in changed)


def _edit(outcome: Outcome, sources: dict[str, Source | None]) -> Edit:
    row = outcome.row
    painting = outcome.painting = outcome.painting or Painting(source=sources[row.source_key], ref=row.ref)
    # By the status that it had, an undo knows whether the painting may be public without an image.
    before = {} if outcome.created else outcome.before | {"imported": painting.imported, "status": painting.status}
    painting.imported = outcome.imported
    if "ref" in outcome.changes:
        painting.remember_ref(painting.ref)
    for fetched in row.fetches:
        if fetched.prepared:
            store_picture(fetched.prepared)
    return Edit(painting, dict(outcome.changes), before, outcome.typed)


def _recorded(edit: Edit, run: Import, created: bool) -> ImportedChange:
    after = {} if created else edit.changes
    if edit.shared:
        after = after | {"shared": [each.as_json() for each in edit.shared]}
    return ImportedChange(run=run, painting=edit.painting, created=created, before=edit.before, after=after)


def _digests(values: Values) -> set[str]:
    return {image["digest"] for image in values.get("images", [])}
