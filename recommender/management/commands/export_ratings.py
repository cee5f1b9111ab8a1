import csv
import io
import sys
from typing import Any

from django.core.management.base import BaseCommand

from recommender.models import Visitor
from recommender.rating_transfer import exported_rows


class Command(BaseCommand):
    help = "Write visitors' ratings, from 1 to 5, to standard output as CSV that import_ratings reads."

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper) and not options.get("stdout"):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        csv.writer(self.stdout, lineterminator="\n").writerows(exported_rows())
        if simulated := Visitor.objects.filter(simulated=True).count():
            self.stderr.write(f"Simulated visitors left out: {simulated:,}.", style_func=str)
