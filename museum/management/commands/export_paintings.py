from typing import Any

from django.core.management.base import BaseCommand

from museum.importing.exporting import export_csv, print_in_utf8


class Command(BaseCommand):
    help = "Write every painting to standard output as CSV, which can be edited and imported again."

    def handle(self, *args: Any, **options: Any) -> None:
        print_in_utf8()
        self.stdout.ending = ""
        export_csv(self.stdout)
