"""Jobs that rebuild lost renditions, and remove the pictures that nothing refers to.

An original goes in two steps. Its unused row is exchanged for a `DeletedPicture`, and over a week later that record
has the files removed. A file with no row at all is left alone: the database may be an older copy, or the wrong one.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.bulk_edits import is_referred_to
from museum.images import files
from museum.images.limits import ImageError
from museum.images.originals import DERIVED
from museum.images.renditions import Renditions
from museum.images.tiles import tiled_images, tiles_folder
from museum.jobs import JobError, Progress, Task
from museum.models import DeletedPicture, Picture, Pyramid

# The wait before each step. An import stores its pictures before their paintings, and a daily copy of the database,
# which lives a week, must find the originals of its paintings.
GRACE = timedelta(days=8)
BATCH = 500


@Task("renditions", gettext_lazy("Rebuild a picture's renditions"), rank=25, takes_argument=True)
def rebuild_renditions(digest: str, progress: Progress) -> str:
    for picture in Picture.objects.filter(digest=digest):
        whole = Renditions.of(picture)
        for renditions in filter(None, [whole, whole.detail]):
            try:
                renditions.master()
            except ImageError as error:
                raise JobError(f"{picture.original}: {error}") from error
            if not renditions.has_master():
                raise JobError(_("The renditions could not be stored. The disk may be full."))
    return _("Rebuilt from the original.")


@Task("sweep_pictures", gettext_lazy("Remove unused images"), rank=80, every=timedelta(days=1))
def sweep_pictures(argument: str, progress: Progress) -> str:
    cutoff = timezone.now() - GRACE
    deleted = _delete_unused_pictures(cutoff)
    removed = _remove_deleted_files(cutoff, progress)
    _drop_unused_tiles()
    _drop_unfinished_files(cutoff)
    message = _("Unused images set aside for a week: %(deleted)d. Removed from storage: %(removed)d.")
    return message % {"deleted": deleted, "removed": removed}


def _delete_unused_pictures(cutoff: datetime) -> int:
    unused = Picture.objects.filter(~is_referred_to(Picture, ignoring=DERIVED), stored_at__lt=cutoff)
    deleted = 0
    while batch := list(unused.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            for picture in unused.filter(pk__in=batch).select_for_update():
                record = {"original": picture.original, "deleted_at": timezone.now()}
                DeletedPicture.objects.update_or_create(digest=picture.digest, defaults=record)
                picture.delete()
                deleted += 1
    return deleted


def _remove_deleted_files(cutoff: datetime, progress: Progress) -> int:
    records = list(DeletedPicture.objects.filter(deleted_at__lt=cutoff))
    removed = 0
    for done, record in enumerate(records):
        progress(done, len(records))
        if not _was_added_again(record):
            default_storage.delete(record.original)
            files.remove_folder(files.renditions_folder(record.digest))
            removed += 1
        record.delete()
    return removed


def _was_added_again(record: DeletedPicture) -> bool:
    """Newer renditions show it even without a row: an import is under way, or an older database was put back."""
    renditions = files.walk(files.renditions_folder(record.digest))
    return Picture.objects.filter(digest=record.digest).exists() or any(
        default_storage.get_modified_time(name) > record.deleted_at for name in renditions
    )


def _drop_unused_tiles() -> None:
    shown = (rows.filter(picture=OuterRef("picture"), public_size=OuterRef("size")) for rows in tiled_images())
    for pyramid in Pyramid.objects.filter(*(~Exists(rows) for rows in shown)).select_related("picture"):
        folder = Renditions.of(pyramid.picture).name(tiles_folder(pyramid.size))
        pyramid.delete()
        files.remove_folder(folder)


def _drop_unfinished_files(cutoff: datetime) -> None:
    """What a killed process had half written."""
    for name in files.walk(files.ORIGINALS):
        with suppress(FileNotFoundError):
            if name.endswith(files.UNFINISHED) and default_storage.get_modified_time(name) < cutoff:
                default_storage.delete(name)
