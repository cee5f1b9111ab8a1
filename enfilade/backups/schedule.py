"""Scheduled backups, and pruning the old ones."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from enfilade.backups.archive import contents_of
from enfilade.backups.failures import forget_command_failure, os_errors_as_job_errors, should_try_again
from enfilade.backups.writing import Backup
from museum.images.originals import describe_missing
from museum.jobs import JobError, Progress, Task

_STEM = "enfilade-????-??-??-??????"


@Task(
    "backup",
    gettext_lazy("Back up the museum"),
    rank=65,
    every=timedelta(hours=settings.BACKUP_HOURS) or None,
    due=lambda eager: should_try_again("backup"),
)
def back_up(argument: str, progress: Progress) -> str:
    folder, backup = Path(settings.BACKUP_FOLDER), Backup()
    with os_errors_as_job_errors(_("The scheduled backup was not written.")):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for abandoned in folder.glob(f".{_STEM}.zip.*.partial"):
            abandoned.unlink()
        path = backup.save_in(folder)
        _prune(path, backup.manifest.museum, backup.lost_originals)
    if backup.lost_originals:
        raise JobError(_("The scheduled backup is incomplete. %s") % describe_missing(backup.lost_originals))
    forget_command_failure()
    return f"{path}. {backup.summary()}"


def _prune(latest: Path, museum: str, lost: set[str]) -> None:
    """Keep the newest, the newest complete ones, and any that holds an original which the museum has lost."""
    earlier = {*latest.parent.glob(f"{_STEM}.zip"), *latest.parent.glob(f"{_STEM}-incomplete.zip")} - {latest}
    archives = ((path, contents_of(path)) for path in [latest, *sorted(earlier, reverse=True)])
    # The others may be all that is left of a museum whose home folder was lost.
    own = ((path, contents) for path, contents in archives if contents.belongs_to(museum))
    newer_complete = 0
    for newer, (path, contents) in enumerate(own):
        rank = newer_complete if contents.is_complete else newer
        if rank >= settings.BACKUPS_KEPT and not contents.originals & lost:
            path.unlink()
        newer_complete += contents.is_complete
