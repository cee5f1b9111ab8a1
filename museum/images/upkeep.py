"""Jobs that rebuild lost renditions, and remove the pictures and files that nothing refers to."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models import Exists, ManyToOneRel, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.images import files
from museum.images.limits import ImageError
from museum.images.renditions import Renditions
from museum.images.tiles import tiled_paintings, tiles_folder
from museum.jobs import JobError, Progress, task
from museum.models import Picture, Pyramid

# An import stores its files before their rows, and its pictures before their paintings.
GRACE = timedelta(days=7)
BATCH = 500


@task("renditions", gettext_lazy("Rebuild a picture's renditions"), rank=25, takes_argument=True)
def rebuild_renditions(digest: str, progress: Progress) -> str:
    for picture in Picture.objects.filter(digest=digest):
        try:
            Renditions.of(picture).master()
        except ImageError as error:
            raise JobError(f"{picture.original}: {error}") from error
    return _("Rebuilt from the original.")


@task("sweep_pictures", gettext_lazy("Remove unused images"), rank=80, every=timedelta(days=1))
def sweep_pictures(argument: str, progress: Progress) -> str:
    cutoff = timezone.now() - GRACE
    removed = _drop_unused_pictures(cutoff)
    _drop_unused_tiles()
    # With no pictures at all, the likelier story is a wrong or lost database beside the real files.
    if Picture.objects.exists() or removed:
        _drop_stray_files(cutoff, progress)
    return _("Unused images removed: %(count)d.") % {"count": removed}


def _unused(cutoff: datetime) -> QuerySet[Picture]:
    """Any foreign key keeps a picture, except from rows that would be deleted with it."""
    unused = Picture.objects.filter(stored_at__lt=cutoff)
    for relation in Picture._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is not models.CASCADE:
            referring = relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            unused = unused.exclude(Exists(referring))
    return unused


def _drop_unused_pictures(cutoff: datetime) -> int:
    removed = 0
    while batch := list(_unused(cutoff).values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            removed += _unused(cutoff).filter(pk__in=batch).delete()[1].get(Picture._meta.label, 0)
    return removed


def _drop_unused_tiles() -> None:
    shown = tiled_paintings().filter(picture=OuterRef("picture"), size=OuterRef("size"))  # type: ignore[misc]
    for pyramid in Pyramid.objects.exclude(Exists(shown)).select_related("picture"):
        folder = Renditions.of(pyramid.picture).name(tiles_folder(pyramid.size))
        pyramid.delete()
        files.remove_folder(folder)


def _drop_stray_files(cutoff: datetime, progress: Progress) -> None:
    kept = set(Picture.objects.values_list("original", flat=True))
    digests = set(Picture.objects.values_list("digest", flat=True))
    shelves = sorted({*files.listing(files.ORIGINALS)[0], *files.listing(files.RENDITIONS)[0]})
    for done, shelf in enumerate(shelves):
        progress(done, len(shelves))
        strays: dict[str, list[str]] = {
            digest: [] for digest in files.listing(f"{files.RENDITIONS}/{shelf}")[0] if digest not in digests
        }
        for name in files.walk(f"{files.ORIGINALS}/{shelf}"):
            if name not in kept:
                strays.setdefault(name.rpartition("/")[2].partition(".")[0], []).append(name)
        for digest, originals in strays.items():
            with suppress(FileNotFoundError):
                _drop_if_old(digest, originals, cutoff)


def _drop_if_old(digest: str, originals: list[str], cutoff: datetime) -> None:
    folder = files.renditions_folder(digest)
    if any(default_storage.get_modified_time(name) > cutoff for name in [*originals, *files.walk(folder)]):
        return
    in_use = Picture.objects.filter(digest=digest).values_list("original", flat=True).first()
    for name in set(originals) - {in_use}:
        default_storage.delete(name)
    if not in_use:
        files.remove_folder(folder)
