"""Making a preview and keeping it: in the request for a small upload, and in a job for a large one.

A kept preview is of one `Import.version`, and of the collection as it was at one revision.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.importing.previews import weight
from museum.importing.previews.dry_run import Preview, dry_run
from museum.jobs import Progress, Task, enqueue, name_step
from museum.models import Import, Job, Museum

JOB = "preview_import"


class _Outdated(Exception):
    """The import was changed, started or cancelled while its preview was being made."""


def is_large(run: Import) -> bool:
    return run.upload_weight > weight.HEAVIEST_AT_ONCE


def kept_preview(run: Import) -> Preview | None:
    """That of the import's present choices, however old it is."""
    preview: Preview = run.preview
    return preview if preview.get("version") == run.version else None


def todays_preview(run: Import) -> Preview | None:
    """An older one is made again: embargoes end, and the museum may have been upgraded."""
    preview = kept_preview(run)
    return preview if preview and preview["day"] == str(timezone.localdate()) else None


def collection_has_changed(preview: Preview) -> bool:
    """Another museum's first rows are shown without counts, so no change makes them wrong."""
    return not preview.get("remote") and preview["revision"] != Museum.load().revision


def make_preview(run: Import, progress: Progress = lambda done, total: None) -> Preview:
    basis = {"version": run.version, "revision": Museum.load().revision, "day": str(timezone.localdate())}
    preview, unused = dry_run(run, progress)
    preview |= basis
    _update(run, preview=preview, unused=unused)
    return preview


def choose(run: Import, **choices: object) -> bool:
    """Change some of its `Import.CHOICES`, unless it has changed since `run` was read."""
    forget_failures(run)
    return _update(run, **choices)


def expire(run: Import) -> None:
    """Have its preview made again. The old one stays, for the forms that were made from it."""
    forget_failures(run)
    if preview := kept_preview(run):
        _update(run, preview=preview | {"day": ""})


def locked_preview(run: Import) -> Import | None:
    """The import as it is now, if it has not started. Call it in a transaction."""
    return _waiting(run.pk).select_for_update().first()


def job_for(run: Import) -> Job | None:
    """The job that makes its preview or failed to, queued if need be. None while it waits for another import's.

    Previews take turns, so that they never hold all of a worker's threads.
    """
    own = _jobs_of(run).filter(argument=_argument(run)).exclude(state=Job.State.DONE).order_by("pk")
    others = Job.objects.open().filter(kind=JOB).exclude(pk__in=_jobs_of(run))
    if not own.exists() and not others.exists():
        enqueue(JOB, _argument(run))
    return own.last()


def forget_failures(run: Import) -> None:
    _jobs_of(run).filter(state=Job.State.FAILED).delete()


@Task(JOB, gettext_lazy("Preview an import"), rank=4, takes_argument=True)
def preview_job(argument: str, progress: Progress) -> str:
    waiting = _waiting(int(argument.partition(":")[0]))

    def wanted() -> Import:
        if not (run := waiting.first()) or _argument(run) != argument:
            raise _Outdated
        return run

    def watch(done: int, total: int) -> None:
        progress(done, total)
        wanted()

    try:
        if not todays_preview(run := wanted()):
            name_step(_("Opening the files"))
            make_preview(run, watch)
    except (_Outdated, Import.DoesNotExist):
        return _("It was no longer needed.")
    return run.name


def _waiting(pk: int) -> QuerySet[Import]:
    return Import.objects.filter(pk=pk, state=Import.State.PREVIEW).defer(*Import.LONG_FIELDS)


def _update(run: Import, **fields: object) -> bool:
    with transaction.atomic():
        now = locked_preview(run)
        return bool(now and now.version == run.version and _waiting(run.pk).update(**fields))


def _argument(run: Import) -> str:
    return f"{run.pk}:{run.version}"


def _jobs_of(run: Import) -> QuerySet[Job]:
    return Job.objects.filter(kind=JOB, argument__startswith=f"{run.pk}:")
