"""Imports that a curator starts: their uploads, and the jobs that run and undo them."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.importing.matching.source import NEW_SOURCE, new_source_key
from museum.importing.pipeline import run_import
from museum.importing.previews.keeping import forget_failures, locked_preview
from museum.importing.previews.weight import weight_of
from museum.importing.records import ImportRefused
from museum.importing.report import Report
from museum.importing.tables.cells import one_line
from museum.importing.writing.undoing import undo
from museum.jobs import Progress, Task, enqueue
from museum.models import Import, Job

UPLOADS_KEPT = timedelta(days=7)
State = Import.State
Uploads = Iterable["UploadedFile[Any]"]
_JOBS: dict[str, str] = {State.RUNNING: "import", State.UNDOING: "undo_import"}


def open_preview(run: Import, files: Uploads) -> Import:
    """Save a new import, or find the one that the same request has made."""
    earlier = Import.objects.filter(request_key=run.request_key) if run.request_key else Import.objects.none()
    if found := earlier.first():
        return found
    run.upload_weight, run.uploads = weight_of(files), _store(files)
    try:
        with transaction.atomic():
            run.save()
    except IntegrityError:
        _discard(run.uploads)
        return earlier.get()
    return run


def add_uploads(run: Import, files: Uploads) -> None:
    """A file replaces the one of its name, so sending it twice adds it once."""
    weight = weight_of(files)
    unwanted = added = _store(files)
    with transaction.atomic():
        if waiting := locked_preview(run):
            names = {name for name, _stored in added}
            unwanted = [upload for upload in waiting.uploads if upload[0] in names]
            waiting.uploads = [upload for upload in waiting.uploads if upload[0] not in names] + added
            waiting.upload_weight += weight
            waiting.save(update_fields=["uploads", "upload_weight"])
    _discard(unwanted)


def discard_preview(run: Import) -> None:
    with transaction.atomic():
        if waiting := locked_preview(run):
            waiting.delete()
            forget_failures(run)
    _discard(waiting.uploads if waiting else [])


def _store(files: Uploads) -> list[list[str]]:
    """Each file's name and its name in storage, where a worker on another machine can read it."""
    return [
        [one_line(file.name or ""), default_storage.save(f"imports/{secrets.token_hex(16)}", file)] for file in files
    ]


def _discard(uploads: list[list[str]]) -> None:
    for _name, stored in uploads:
        default_storage.delete(stored)


def drop_uploads(run: Import) -> None:
    _discard(run.uploads)
    Import.objects.filter(pk=run.pk).update(uploads=[])


def start(run: Import) -> None:
    # Settled now, so that a job that is tried again carries on in the same source.
    target = new_source_key([str(run.pk)]) if run.target == NEW_SOURCE else run.target
    fresh = {"started_at": timezone.now(), "preview": {}, "unused": []}
    _enqueue_once(run, [State.PREVIEW, State.STOPPED], State.RUNNING, target=target, **fresh)


def stop(run: Import) -> None:
    running = Import.objects.filter(pk=run.pk, state=State.RUNNING, from_command=False)
    running.update(state=State.STOPPED, message=_("A curator stopped it."))


def start_undo(run: Import) -> None:
    _enqueue_once(run, [State.DONE, State.STOPPED], State.UNDOING)


def open_job(run: Import) -> Job | None:
    return Job.objects.filter(kind__in=_JOBS.values(), argument=str(run.pk), state__in=Job.OPEN).first()


def mark_abandoned_as_stopped() -> None:
    """Stop the imports whose job has ended, or whose command was killed."""
    for run in Import.objects.filter(state__in=list(_JOBS)).defer(*Import.LONG_FIELDS):
        job = Job.objects.filter(kind=_JOBS[run.state], argument=str(run.pk)).order_by("pk").last()
        is_alive = job.state in Job.OPEN if job else run.active_at >= timezone.now() - Import.SILENCE
        if not is_alive:
            message = job.message if job else _("The command that ran it was interrupted.")
            Import.objects.filter(pk=run.pk, state=run.state).update(state=State.STOPPED, message=message)


def _enqueue_once(run: Import, before: list[State], after: State, **fields: object) -> None:
    """Change its state and queue that state's job. A second click finds the state changed, and does nothing."""
    with transaction.atomic():
        if Import.objects.filter(pk=run.pk, state__in=before).update(state=after, message="", **fields):
            enqueue(_JOBS[after], run.pk)


@Task("import", gettext_lazy("Import paintings"), rank=5, takes_argument=True)
def import_job(argument: str, progress: Progress) -> str:
    running = Import.objects.filter(pk=argument, state=State.RUNNING)

    def watch(report: Report) -> None:
        progress(report.done, max(report.done, report.total))
        if not running.exists():
            raise ImportRefused(_("A curator stopped it."))

    if not (run := running.first()):
        return _("Nothing to do. To carry on with a stopped import, open it under Imports.")
    try:
        run_import(run, watcher=watch)
    except ImportRefused as error:
        return str(error)
    drop_uploads(run)
    return _("%(created)d created, %(updated)d updated.") % {"created": run.created, "updated": run.updated}


@Task("undo_import", gettext_lazy("Undo an import"), rank=5, takes_argument=True)
def undo_job(argument: str, progress: Progress) -> str:
    if run := Import.objects.filter(pk=argument, state=State.UNDOING).first():
        try:
            undo(run, progress)
        except ImportRefused as error:
            return str(error)
        drop_uploads(run)
    return ""


@Task("sweep_uploads", gettext_lazy("Remove abandoned uploads"), rank=90, every=timedelta(days=1))
def sweep_uploads(argument: str, progress: Progress) -> str:
    old = Import.objects.filter(active_at__lt=timezone.now() - UPLOADS_KEPT).exclude(state__in=list(_JOBS))
    for run in old.only("uploads"):
        if run.uploads:
            drop_uploads(run)
    old.filter(state=State.PREVIEW).delete()
    return ""
