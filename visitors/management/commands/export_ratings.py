import csv
from typing import Any

from django.core.management.base import BaseCommand

from museum.importing.exporting import print_in_utf8
from visitors.models import Visitor
from visitors.rating_files.transfer import exported_rows


class Command(BaseCommand):
    help = "Write visitors' ratings, from 1 to 5, to standard output as CSV that import_ratings reads."

    def handle(self, *args: Any, **options: Any) -> None:
        print_in_utf8()
        csv.writer(self.stdout, lineterminator="\n").writerows(exported_rows())
        if simulated := Visitor.objects.filter(simulated=True).count():
            self.stderr.write(f"Simulated visitors left out: {simulated:,}.", style_func=str)
