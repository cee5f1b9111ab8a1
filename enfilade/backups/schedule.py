"""Backups by the clock, and pruning the old ones."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from enfilade.backups.failures import failing_plainly, forget_command_failure, should_try_again
from museum.images.originals import describe_missing
from museum.jobs import JobError, Progress, task

_STEM = "enfilade-????-??-??-??????"


@task(
    "backup",
    gettext_lazy("Back up the museum"),
    rank=65,
    every=timedelta(hours=settings.BACKUP_HOURS) or None,
    due=lambda eager: should_try_again("backup"),
)
def back_up(argument: str, progress: Progress) -> str:
    from enfilade.backups.writing import Backup

    folder, backup = Path(settings.BACKUP_FOLDER), Backup()
    with failing_plainly(_("The scheduled backup was not written.")):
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
    """Keep the newest, the newest whole ones, and any that holds an original which the museum has lost."""
    from enfilade.backups.archive import holdings

    earlier = {*latest.parent.glob(f"{_STEM}.zip"), *latest.parent.glob(f"{_STEM}-incomplete.zip")} - {latest}
    archives = ((path, holdings(path)) for path in [latest, *sorted(earlier, reverse=True)])
    # The others may be all that is left of a museum whose home folder was lost.
    own = ((path, held) for path, held in archives if held.is_of(museum))
    newer_whole = 0
    for newer, (path, held) in enumerate(own):
        if (newer_whole if held.is_whole else newer) >= settings.BACKUPS_KEPT and not held.originals & lost:
            path.unlink()
        newer_whole += held.is_whole
