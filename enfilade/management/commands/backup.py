from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from enfilade.backups.archive import MANIFEST
from enfilade.backups.writing import Backup, suggested_name


class Command(BaseCommand):
    help = "Write the whole museum to one archive. It can stay open meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="The archive, or a folder to put it in.")

    def handle(self, *, file: Path, **options: Any) -> None:
        path = file / suggested_name() if file.is_dir() else file
        if path.resolve().is_relative_to(settings.MEDIA_ROOT):
            raise CommandError(f"{path} is among the files to be backed up. Choose another place.")
        if _is_something_else(path):
            raise CommandError(f"{path} exists and is not a backup. Choose another name.")
        backup = Backup()
        try:
            backup.save(path)
        except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
            raise CommandError(f"{path} was not written: {error.strerror}: {error.filename}") from error
        self.stdout.write(f"Backed up to {path}. {backup.summary()}")


def _is_something_else(path: Path) -> bool:
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return False
    if not (path.is_file() and is_zipfile(path)):
        return True
    with ZipFile(path) as archive:
        return MANIFEST not in archive.namelist()
