from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from enfilade.backups.archive import MANIFEST
from enfilade.backups.failures import forget_command_failure, note_command_failure, reason_for
from enfilade.backups.writing import Backup, WouldLoseBackup
from enfilade.storage.outages import outages_as_command_errors


class Command(BaseCommand):
    help = "Write the whole museum to one archive. It can stay open meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="The archive, or a folder to put it in.")

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.resolve().is_relative_to(settings.MEDIA_ROOT):
            raise CommandError(f"{file} is among the files to be backed up. Choose another place.")
        if not file.is_dir() and _is_something_else(file):
            raise CommandError(f"{file} exists and is not a backup. Choose another name.")
        try:
            with outages_as_command_errors():
                summary = _back_up(file)
        except CommandError as error:
            note_command_failure(str(error))
            raise
        forget_command_failure()
        self.stdout.write(summary)


def _back_up(path: Path) -> str:
    backup = Backup()
    try:
        if path.is_dir():
            path = backup.save_in(path)
        else:
            backup.save(path)
    except WouldLoseBackup as error:
        raise CommandError(
            f"{path} was kept, because {error} To back up what is there, choose another name."
        ) from error
    except OSError as error:
        raise CommandError(f"{path} was not written. {reason_for(error)}") from error
    if backup.lost_originals:
        raise CommandError(f"{path} was written, but is incomplete. {backup.summary()}")
    return f"Backed up to {path}. {backup.summary()}"


def _is_something_else(path: Path) -> bool:
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return False
    if not (path.is_file() and is_zipfile(path)):
        return True
    with ZipFile(path) as archive:
        return MANIFEST not in archive.namelist()
