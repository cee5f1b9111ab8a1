"""Backups by the clock, and pruning the old ones."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from museum.jobs import Progress, task

_NAMES = "enfilade-????-??-??-??????.zip"


def kept_backups() -> list[Path]:
    """Oldest first."""
    return sorted(Path(settings.BACKUP_FOLDER).glob(_NAMES))


@task("backup", _("Back up the museum"), rank=65, every=timedelta(hours=settings.BACKUP_HOURS) or None)
def back_up(argument: str, progress: Progress) -> str:
    from enfilade.backups.writing import Backup, suggested_name

    folder = Path(settings.BACKUP_FOLDER)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for abandoned in folder.glob(f".{_NAMES}.*.partial"):
        abandoned.unlink()
    backup, path = Backup(), folder / suggested_name()
    backup.save(path)
    for old in kept_backups()[: -settings.BACKUPS_KEPT]:
        old.unlink()
    return f"{path}. {backup.summary()}"
