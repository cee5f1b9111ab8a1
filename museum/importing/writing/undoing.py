"""Undoing an import, from the `ImportedChange` that it kept for each painting."""

from collections.abc import Callable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from museum import bulk_edits
from museum.bulk_edits import is_referred_to
from museum.changes import announce_change, changing_collection
from museum.importing.fields import DERIVED, NAME_FIELDS
from museum.importing.records import ImportRefused
from museum.importing.writing.batches import BATCH_ROWS
from museum.importing.writing.merging import current_value, same
from museum.importing.writing.saving import Names, save_all, set_fields
from museum.importing.writing.subjects import BatchSubjects
from museum.models import Import, ImportedChange, Painting, PaintingSubject

PUBLISHED, WITHDRAWN = Painting.Status.PUBLISHED, Painting.Status.WITHDRAWN
_STATUS = {"status", "hidden_because"}
_HIDDEN_BY_CURATOR = Q(hidden_because="") & ~Q(status=PUBLISHED)
# These rows mean nothing without their painting. A row of any other model keeps it from being deleted.
_DISPOSABLE = (
    *("museum.FormerRef", "museum.ImportedChange", "museum.Painting_subjects"),
    *("visitors.AnswerOrder", "visitors.PastRating", "visitors.Skip", "recommender.StyleSuggestion"),
    *("recommender.SubjectSuggestion", "recommender.RefusedSubject", "visitors.Pick"),
)


def retire(paintings: QuerySet[Painting]) -> None:
    """Withdraw paintings in such a way that importing their source again hangs them, unless a curator hid them."""
    bulk_edits.update(
        paintings.exclude(_HIDDEN_BY_CURATOR), status=WITHDRAWN, hidden_because=Painting.HiddenBecause.RETIRED
    )
    bulk_edits.update(paintings.exclude(status=WITHDRAWN), status=WITHDRAWN)


def later_imports(run: Import) -> QuerySet[Import]:
    """Those that changed the same paintings afterwards, and so must be undone first."""
    later = ImportedChange.objects.filter(
        Exists(run.changes.filter(painting=OuterRef("painting"), pk__lt=OuterRef("pk")))
    )
    return Import.objects.filter(pk__in=later.values("run"))


def kept_by_undo(added: QuerySet[Painting]) -> QuerySet[Painting]:
    """Those that are rated, tapped, exhibited or otherwise in use, and those that only a curator keeps hidden."""
    public_in_source = Q(imported__status=PUBLISHED) | ~Q(imported__has_key="status")
    tapped = Exists(Painting.objects.filter(pk=OuterRef("pk"), picks__picked=True, picks__until_revision=None))
    return added.filter(
        is_referred_to(Painting, ignoring=_DISPOSABLE) | Q(tapped) | _HIDDEN_BY_CURATOR & public_in_source
    )


def republished_by_undo(run: Import) -> int:
    """How many paintings the import hid, and an undo would show again."""
    changes = run.changes.filter(created=False, before__status=PUBLISHED).select_related("painting")
    return sum(
        "status" in _untouched(change.painting, change) for change in changes.exclude(painting__status=PUBLISHED)
    )


def undo(run: Import, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """Safe to repeat: each batch deletes the changes that it has undone."""
    if later := later_imports(run).first():
        raise ImportRefused(_("Undo the later import “%(name)s” first.") % {"name": later})
    total = run.changes.count()
    for done in range(0, total, BATCH_ROWS):
        with changing_collection():
            _undo_batch(run, list(run.changes.order_by("painting_id")[:BATCH_ROWS]))
        progress(done, total)
    Import.objects.filter(pk=run.pk).update(state=Import.State.UNDONE, message="")


def _undo_batch(run: Import, changes: list[ImportedChange]) -> None:
    # Locked, so that no rating arrives between looking for one and deleting.
    locked = Painting.objects.select_for_update(of=["self"]).select_related("artist", "style").order_by("pk")
    paintings = {painting.pk: painting for painting in locked.filter(pk__in=[each.painting_id for each in changes])}
    changes = [change for change in changes if change.painting_id in paintings]
    artists = {paintings[each.painting_id].artist_id for each in changes if _set(each, "artist", "artist_dates")}
    styles = {paintings[each.painting_id].style_id for each in changes if _set(each, "style")}
    _restore([(paintings[change.painting_id], change) for change in changes if not change.created])
    created = Painting.objects.filter(pk__in=[change.painting_id for change in changes if change.created])
    subjects = set(PaintingSubject.objects.filter(painting__in=created).values_list("subject", flat=True))
    kept = list(kept_by_undo(created).values_list("pk", flat=True))
    retire(created.filter(pk__in=kept))
    ImportedChange.objects.filter(pk__in=[change.pk for change in changes]).delete()
    bulk_edits.delete(created.exclude(pk__in=kept), for_good=False)
    bulk_edits.delete_unused_names(artists, styles)
    bulk_edits.delete_unused_subjects(subjects)
    announce_change(paintings)


def _set(change: ImportedChange, *names: str) -> bool:
    """Whether the import set any of these fields."""
    return change.created or any(name in change.after for name in names)


def _restore(changed: list[tuple[Painting, ImportedChange]]) -> None:
    batch = []
    for painting, change in changed:
        before = change.before | {"picture_id": change.old_picture_id}
        if same("artist", before.get("artist"), before["imported"].get("artist")):
            # Release 0.1.0 noted no dates, but the source did.
            before.setdefault("artist_dates", before["imported"].get("artist_dates", ""))
        batch.append((painting, {name: before[name] for name in _untouched(painting, change) if name in before}))
        painting.imported = before["imported"]
    names = Names(batch)
    for painting, values in batch:
        if "ref" in values:
            painting.remember_ref(painting.ref)
        set_fields(painting, values, names)
    save_all([painting for painting, _values in batch])
    _restore_subjects([(painting, change) for painting, change in changed if "subjects" in change.after])


def _restore_subjects(changed: list[tuple[Painting, ImportedChange]]) -> None:
    """The import's change, reversed. What a curator has added or taken away since stays so."""
    subjects, restored = BatchSubjects(painting for painting, _change in changed), []
    for painting, change in changed:
        names = subjects.merged(painting, change.after["subjects"], change.before["subjects"], typed=False)
        restored.append((painting, names, False))
    subjects.save(restored)


def _untouched(painting: Painting, change: ImportedChange) -> set[str]:
    """The fields to put back. One that a curator has edited since stays as they left it."""
    fields = change.after.keys() - {"subjects"}
    untouched = {name for name in fields if same(name, change.after[name], current_value(painting, name))}
    for name in untouched & set(NAME_FIELDS):
        # Only its spelling was changed, and has been changed again.
        if same(name, change.before[name], change.after[name]) and change.after[name] != current_value(painting, name):
            untouched.remove(name)
    for wording, derived in DERIVED.items():
        if wording in change.after and wording not in untouched:
            untouched -= set(derived.names)
    if (_STATUS & change.after.keys()) - untouched:
        untouched -= _STATUS
    if "artist" in change.after and not same("artist", change.before["artist"], change.after["artist"]):
        untouched = untouched | {"artist_dates"} if "artist" in untouched else untouched - {"artist_dates"}
    if "ref" in untouched and Painting.objects.filter(source=painting.source_id, ref=change.before["ref"]).exists():
        untouched.remove("ref")
    return untouched
