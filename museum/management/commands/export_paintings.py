import io
import sys
from typing import Any

from django.core.management.base import BaseCommand

from museum.importing.exporting import export_csv


class Command(BaseCommand):
    help = "Write every painting to standard output as CSV, which can be edited and imported again."

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper) and not options.get("stdout"):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        for piece in export_csv():
            self.stdout.write(piece, ending="")
