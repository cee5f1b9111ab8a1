from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from enfilade.backups.archive import BadArchive
from enfilade.backups.failures import reason_for
from enfilade.backups.restoring import MuseumExists, restore
from museum.images.originals import describe_missing, missing_originals


class Command(BaseCommand):
    help = "Bring back the museum in an archive that `backup` wrote, on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace the museum that is here.")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        with failures_explained(str(file)):
            self.restore(file, overwrite=overwrite)

    def restore(self, file: Path | IO[bytes], *, overwrite: bool) -> None:
        manifest = restore(file, overwrite=overwrite)
        self.stdout.write(f"Restored the museum. {manifest.summary()}")
        if missing := missing_originals():
            self.stderr.write(describe_missing(missing))
        if overwrite:
            self.stdout.write("If it is running, restart it now.")


@contextmanager
def failures_explained(archive_name: str) -> Iterator[None]:
    try:
        yield
    except MuseumExists:
        raise CommandError(
            "There is a museum here already, and nothing was changed. "
            "Add --overwrite to replace it, or set ENFILADE_HOME to a new folder."
        ) from None
    except BadArchive as error:
        raise CommandError(f"{archive_name} was not restored, and nothing was changed. {error}") from error
    except OSError as error:
        raise CommandError(f"{archive_name} was not restored. {reason_for(error)}") from error
