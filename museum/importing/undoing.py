"""Taking an import back."""

from collections.abc import Callable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from museum.changes import announce_change, changing_collection
from museum.importing.filing import Names, save_all, set_fields
from museum.importing.merging import DERIVED, held_by, same
from museum.importing.records import ImportRefused
from museum.models import Artist, Import, ImportedChange, Painting, Style

BATCH_ROWS = 250


def retire(paintings: QuerySet[Painting]) -> None:
    """Withdraw paintings in such a way that importing them again hangs them."""
    retiring = list(paintings.exclude(status=Painting.Status.WITHDRAWN).select_for_update(of=["self"]))
    for painting in retiring:
        painting.status, painting.imported = Painting.Status.WITHDRAWN, painting.imported | {"retired": True}
    save_all(retiring)
    announce_change(painting.pk for painting in retiring)


def later_imports(run: Import) -> QuerySet[Import]:
    """Those that changed the same paintings afterwards, and so must be undone first."""
    later = ImportedChange.objects.filter(
        Exists(run.changes.filter(painting=OuterRef("painting"), pk__lt=OuterRef("pk")))
    )
    return Import.objects.filter(pk__in=later.values("run"))


def in_use(paintings: QuerySet[Painting]) -> QuerySet[Painting]:
    """Those that visitors have rated or that hang in an exhibition."""
    used = Q()
    for relation in Painting._meta.get_fields(include_hidden=True):
        # These models belong to apps above this one, so they cannot be imported.
        if isinstance(model := relation.related_model, type) and model._meta.model_name in ("rating", "exhibit"):
            used |= Q(Exists(model._default_manager.filter(painting=OuterRef("pk"))))
    return paintings.filter(used)


def undo(run: Import, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """Safe to repeat: each batch deletes the notes of the changes that it took back."""
    if later := later_imports(run).first():
        raise ImportRefused(_("Undo the later import “%(name)s” first.") % {"name": later})
    total = run.changes.count()
    for done in range(0, total, BATCH_ROWS):
        with changing_collection():
            _undo_batch(run, list(run.changes.order_by("painting_id")[:BATCH_ROWS]))
        progress(done, total)
    Import.objects.filter(pk=run.pk).update(state=Import.State.UNDONE, message="")


def _undo_batch(run: Import, changes: list[ImportedChange]) -> None:
    locked = Painting.objects.select_for_update(of=["self"]).select_related("artist", "style")
    paintings = locked.in_bulk([change.painting_id for change in changes])
    changes = [change for change in changes if change.painting_id in paintings]
    artists = {paintings[each.painting_id].artist_id for each in changes if each.created or "artist" in each.after}
    styles = {paintings[each.painting_id].style_id for each in changes if each.created or "style" in each.after}
    updates = [change for change in changes if not change.created]
    names = Names([change.before for change in updates])
    save_all([_restored(paintings[change.painting_id], change, names) for change in updates])
    created = [change.painting_id for change in changes if change.created]
    kept = list(in_use(Painting.objects.filter(pk__in=created)).values_list("pk", flat=True))
    retire(Painting.objects.filter(pk__in=kept))
    ImportedChange.objects.filter(pk__in=[change.pk for change in changes]).delete()
    Painting.objects.filter(pk__in=created).exclude(pk__in=kept).delete()
    Artist.objects.filter(pk__in=list(filter(None, artists)), paintings=None, aliases=None).delete()
    Style.objects.filter(pk__in=list(filter(None, styles)), paintings=None, keywords="").delete()
    announce_change(paintings)


def _restored(painting: Painting, change: ImportedChange, names: Names) -> Painting:
    """A field that a curator has edited since stays as they left it."""
    untouched = {name for name, value in change.after.items() if same(name, value, held_by(painting, name))}
    for wording, pair in DERIVED.items():
        if wording in change.after and wording not in untouched:
            untouched -= set(pair)
    if "ref" in untouched and Painting.objects.filter(source=painting.source_id, ref=change.before["ref"]).exists():
        untouched.remove("ref")
    before = change.before | {"picture_id": change.old_picture_id}
    set_fields(painting, {name: before[name] for name in untouched}, names)
    painting.imported = change.before["imported"]
    return painting
