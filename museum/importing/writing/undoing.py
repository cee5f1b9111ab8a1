"""Undoing an import, from the `ImportedChange` that it kept for each painting."""

from collections.abc import Callable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from museum import bulk_edits
from museum.bulk_edits import is_referred_to
from museum.changes import announce_change, changing_collection
from museum.importing.fields import DERIVED, Values
from museum.importing.records import ImportRefused
from museum.importing.writing.batches import BATCH_ROWS
from museum.importing.writing.labels import delete_unused_fields
from museum.importing.writing.outcomes import edits_taken
from museum.importing.writing.parts import Edit
from museum.importing.writing.rereading import as_maker
from museum.importing.writing.saving import PART_NAMES, Parts, save_edits
from museum.importing.writing.shared_texts import take_back
from museum.models import Artist, FurtherMaker, Import, ImportedChange, Painting, PaintingSubject, Picture, Style
from museum.models.paintings import OWN_IMAGE_USE
from museum.text import fold

PUBLISHED, WITHDRAWN = Painting.Status.PUBLISHED, Painting.Status.WITHDRAWN
_STATUS = {"status", "hidden_because"}
_HIDDEN_BY_CURATOR = Q(hidden_because="") & ~Q(status=PUBLISHED)
# These rows mean nothing without their painting. A row of any other model keeps it from being deleted.
_DISPOSABLE = (
    *("museum.FormerRef", "museum.ImportedChange", "museum.Painting_subjects"),
    *("museum.FurtherMaker", "museum.FurtherImage"),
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
    changes = run.changes.filter(created=False, before__status=PUBLISHED).exclude(painting__status=PUBLISHED)
    return sum("status" in _untouched(change.painting, change) for change in changes.select_related("painting"))


def undo(run: Import, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """Safe to repeat: each batch deletes the changes that it has undone."""
    if later := later_imports(run).first():
        raise ImportRefused(_("Undo the later import “%(name)s” first.") % {"name": later})
    total = run.changes.count()
    for done in range(0, total, BATCH_ROWS):
        with changing_collection():
            # Last first, since several rows may have corrected one artist in turn.
            _undo_batch(list(run.changes.order_by("-painting_id")[:BATCH_ROWS]))
        progress(done, total)
    with changing_collection():
        delete_unused_fields(run)
        run.replaced_pictures.clear()
        Import.objects.filter(pk=run.pk).update(state=Import.State.UNDONE, message="")


def _undo_batch(changes: list[ImportedChange]) -> None:
    # Locked, so that no rating arrives between looking for one and deleting.
    locked = Painting.objects.select_for_update(of=["self"]).select_related("artist", "style").order_by("pk")
    paintings = {painting.pk: painting for painting in locked.filter(pk__in=[each.painting_id for each in changes])}
    changes = [change for change in changes if change.painting_id in paintings]
    for change in changes:
        change.painting = paintings[change.painting_id]
        _read_single_values(change)
    artists, styles = _artists_set(changes), _styles_set(changes)
    _restore([change for change in changes if not change.created])
    created = Painting.objects.filter(pk__in=[change.painting_id for change in changes if change.created])
    subjects = set(PaintingSubject.objects.filter(painting__in=created).values_list("subject", flat=True))
    kept = set(kept_by_undo(created).values_list("pk", flat=True))
    retire(created.filter(pk__in=kept))
    take_back(edit for each in changes if each.painting_id not in kept for edit in each.after.get("shared", []))
    ImportedChange.objects.filter(pk__in=[change.pk for change in changes]).delete()
    bulk_edits.delete(created.exclude(pk__in=kept), for_good=False)
    # One that still has a text has it from a curator.
    bulk_edits.delete_unused_names(
        Artist.objects.filter(pk__in=artists, biography="").values_list("pk", flat=True),
        Style.objects.filter(pk__in=styles, introduction="").values_list("pk", flat=True),
    )
    bulk_edits.delete_unused_subjects(subjects)
    announce_change(paintings)


def _set(change: ImportedChange, name: str) -> bool:
    return change.created or name in change.after


def _artists_set(changes: list[ImportedChange]) -> set[int]:
    paintings = [change.painting for change in changes if _set(change, "makers")]
    further = FurtherMaker.objects.filter(painting__in=paintings).values_list("artist", flat=True)
    return {*(painting.artist_id for painting in paintings if painting.artist_id), *further}


def _styles_set(changes: list[ImportedChange]) -> set[int]:
    return {each.painting.style_id for each in changes if each.painting.style_id and _set(each, "style")}


def _read_single_values(change: ImportedChange) -> None:
    """Earlier releases recorded one artist and one picture, in place of lists of makers and images."""
    before, after = change.before, change.after
    if after.keys() & {"artist", "artist_dates"}:
        if fold(before.get("artist", "")) == fold(before["imported"].get("artist", "")):
            # Release 0.1.0 noted no dates, but the source did.
            before.setdefault("artist_dates", before["imported"].get("artist_dates", ""))
        makers = [{"name": str(change.painting.artist or "")} | as_maker(values) for values in (before, after)]
        before["makers"], after["makers"] = ([maker] if maker["name"] else [] for maker in makers)
    if "picture_id" in after:
        for values, picture in (before, change.old_picture_id), (after, after["picture_id"]):
            digests = Picture.objects.filter(pk=picture or 0).values_list("digest", flat=True)
            values["images"] = [{"digest": digest, "name": "", "caption": ""} for digest in digests]
    for name in "artist", "artist_dates", "picture_id":
        after.pop(name, None)


def _restore(changes: list[ImportedChange]) -> None:
    parts, edits = Parts([change.painting for change in changes]), []
    for change in changes:
        painting, before, after = change.painting, change.before, change.after
        values = {name: before[name] for name in _untouched(painting, change) if name in before}
        for part in parts:
            if part.name in after and (old := part.reverted(painting, before[part.name], after[part.name])) is not None:
                values[part.name] = old
        if "ref" in values:
            painting.remember_ref(painting.ref)
        own_use = None if "image_use" in values else painting.imported.get(OWN_IMAGE_USE)
        painting.imported = before["imported"] | ({OWN_IMAGE_USE: own_use} if own_use else {})
        edits.append(Edit(painting, values | _status_without_image(change, values), parts.values_of(painting, values)))
    save_edits(edits)


def _status_without_image(change: ImportedChange, values: Values) -> Values:
    """A painting that was published with the image which now goes waits for another."""
    is_public = values.get("status", change.painting.status) == PUBLISHED
    if is_public and values.get("images") == [] and change.before.get("status") != PUBLISHED:
        return {"status": Painting.Status.DRAFT, "hidden_because": Painting.HiddenBecause.NO_IMAGE}
    return {}


def _untouched(painting: Painting, change: ImportedChange) -> set[str]:
    """The plain fields to put back. One that a curator has edited since stays as they left it."""
    after = change.after
    untouched = {
        name for name in after.keys() - PART_NAMES - {"shared"} if after[name] == getattr(painting, name, None)
    }
    for wording, derived in DERIVED.items():
        if wording in after and wording not in untouched:
            untouched -= set(derived.names)
    if ("rights" in after and "rights" not in untouched) or _chose_image_use_since(painting, change):
        untouched.discard("image_use")
    if (_STATUS & after.keys()) - untouched:
        untouched -= _STATUS
    if "ref" in untouched and Painting.objects.filter(source=painting.source_id, ref=change.before["ref"]).exists():
        untouched.remove("ref")
    return untouched


def _chose_image_use_since(painting: Painting, change: ImportedChange) -> bool:
    """Even the one that the import gave it. An edited export's choice is the import's own."""
    then, now = change.before["imported"], painting.imported
    return then.get(OWN_IMAGE_USE) != now.get(OWN_IMAGE_USE) and edits_taken(then) == edits_taken(now)
