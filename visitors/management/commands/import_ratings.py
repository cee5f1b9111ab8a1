from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from museum.importing.records import ImportRefused, RowProblem
from museum.jobs.finishing import finish_urgent_jobs
from museum.management.terminal import progress_bar
from visitors.rating_files.reading import RatingsFile, read_ratings
from visitors.rating_files.scales import add_scale_argument
from visitors.rating_files.transfer import Outcome, import_ratings

PROBLEMS_SHOWN = 100


class Command(BaseCommand):
    help = "Import ratings from a table with the columns user, item and rating. An item is a painting's ref."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        add_scale_argument(parser)
        parser.add_argument("--source", default="", help="The source that the items belong to, if several share refs.")

    def handle(self, *args: Any, **options: Any) -> None:
        self.unreadable = 0
        quiet = not options["verbosity"]
        try:
            with progress_bar("Importing", quiet=quiet) as progress:
                file = read_ratings(options["file"], options["scale"], self._note_unreadable)
                outcome = import_ratings(file, options["source"], progress)
        except ImportRefused as refusal:
            raise CommandError(str(refusal)) from refusal
        self._report(file, outcome)
        for job in finish_urgent_jobs(quiet=quiet):
            self.stderr.write(f"The ratings are in, but the job “{job}” failed: {job.message}")

    def _note_unreadable(self, problem: RowProblem) -> None:
        self.unreadable += 1
        if self.unreadable <= PROBLEMS_SHOWN:
            self._show(problem)

    def _show(self, problem: RowProblem) -> None:
        self.stderr.write(f"Row {problem.row}: {problem.message}")

    def _report(self, file: RatingsFile, outcome: Outcome) -> None:
        for problem in sorted(outcome.problems, key=lambda problem: problem.row)[:PROBLEMS_SHOWN]:
            self._show(problem)
        if hidden := sum(max(count - PROBLEMS_SHOWN, 0) for count in (self.unreadable, len(outcome.problems))):
            self.stderr.write(f"Further problems, not shown: {hidden:,}.")
        left_out = outcome.skipped + self.unreadable
        if outcome.skipped == len(file.value) and (left_out or file.unrated):
            hint = " Import the paintings first: an item is a painting's ref." if outcome.skipped else ""
            raise CommandError(f"No row holds a rating that could be imported.{hint}")
        self.stdout.write(
            f"Ratings: {outcome.created:,} created, {outcome.updated:,} updated, {outcome.unchanged:,} unchanged, "
            f"{left_out:,} left out. New visitors: {outcome.new_visitors:,}."
        )
        if file.unrated:
            self.stdout.write(f"Rows with no rating: {file.unrated:,}.")
        if file.superseded:
            self.stdout.write(f"Rows that a later one with the same user and item replaced: {file.superseded:,}.")
