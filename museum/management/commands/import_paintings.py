import gc
import io
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from museum.importing import notes
from museum.importing.matching.source import FILE_SOURCE, NEW_SOURCE, AmbiguousSource
from museum.importing.object_types import EVERY_TYPE, NO_TYPE
from museum.importing.parsing.columns import MappingNeeded, is_address
from museum.importing.pipeline import preview, run_import
from museum.importing.records import NAMED_SOURCES, ImageUnavailable, ImportRefused
from museum.importing.report import Report
from museum.importing.sources.http import trusting
from museum.importing.sources.opening import open_source
from museum.importing.tables import EncodingUnfit, codec_named
from museum.importing.tables.cells import one_line, tidy
from museum.jobs.finishing import finish_urgent_jobs
from museum.management.import_summary import hints, summary
from museum.management.terminal import at_least, progress_bar
from museum.models import Import, Source


def pair(text: str) -> tuple[str, str]:
    field, sign, column = text.partition("=")
    if not sign:
        raise ArgumentTypeError("write it as FIELD=COLUMN, such as title=Name or title=3")
    return field, column


def label(text: str) -> tuple[str, str]:
    column, _sign, name = text.partition("=")
    if not column.strip():
        raise ArgumentTypeError("write it as COLUMN or COLUMN=NAME, such as Frame or 7=Frame")
    return column, name


class Command(BaseCommand):
    help = "Import paintings. Importing a corrected file updates them; importing the same one changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("source", help=f"a table, folder, zip or IIIF address, or one of: {', '.join(sorted(NAMED_SOURCES))}")
        add("--images", metavar="DIR", help="the folder of a table's images, if they are not beside it")
        add(
            "--map",
            action="append",
            type=pair,
            default=[],
            metavar="FIELD=COLUMN",
            help="a field's column, by heading or number; FIELD= leaves it out, and title_fr is the French title",
        )
        add(
            "--label",
            action="append",
            type=label,
            default=[],
            metavar="COLUMN[=NAME]",
            help="make a column a label field, which visitors see; by heading or number",
        )
        add(
            "--type",
            action="append",
            metavar="NAME",
            help=f"import only the rows of this object type; '{NO_TYPE}' is no type, and '{EVERY_TYPE}' every type",
        )
        add("--encoding", default="", metavar="NAME", help="the file's encoding, such as cp1250, if it is misread")
        add("--publish-without-image", action="store_true", help="publish the rows that have no image too")
        add("--dry-run", action="store_true", help="say what would happen, and change nothing")
        add("--json", action="store_true", help="print the result as one JSON object")
        add("--search", default="", metavar="TERM", help="what to look for in a museum's collection")
        add("--limit", type=at_least(1), metavar="N", help="import no more paintings than this")
        add("--restore-deleted", action="store_true", help="bring back the paintings that were deleted from the museum")
        choice = parser.add_mutually_exclusive_group().add_argument
        choice("--update", metavar="NAME", help="the file is a new version of this earlier one (its name or number)")
        choice("--as-new", action="store_true", help="the file is not a version of any earlier one")

    def handle(self, *args: Any, **options: Any) -> None:
        run, dry_run = _request(options), options["dry_run"]
        images = Path(options["images"]).expanduser() if options["images"] else None
        if images and not images.is_dir():
            raise CommandError(f"--images: {images} is not a folder.")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        gc.set_threshold(20_000)  # Or collecting among the rows that it holds costs a second for each 50,000.
        with _explained(run):
            if dry_run:
                with open_source(run, images) as source:
                    report = preview(run, source)
            else:
                report = self._import(run, images, options["verbosity"])
        if options["json"]:
            for piece in report.as_json(dry_run=dry_run):
                self.stdout.write(piece, ending="")
        elif options["verbosity"]:
            for line in summary(report, dry_run=dry_run):
                self.stdout.write(one_line(line))
        for note in [*notes.all_of(report), *hints(report)]:
            (self.stderr if options["json"] else self.stdout).write(one_line(note), style_func=str)
        if not (report.done or report.deleted):
            raise CommandError("No painting could be imported." if report.problems else "No paintings were found.")

    def _import(self, run: Import, images: Path | None, verbosity: int) -> Report:
        with progress_bar("Importing", quiet=not verbosity, logged=True) as progress:
            report = run_import(run, images=images, watcher=lambda now: progress(now.done, now.total))
            progress(report.done, report.done)
        if not run.changes.exists():
            run.delete()
        for job in finish_urgent_jobs(quiet=not verbosity):
            report.notes.append(f"The paintings are in, but the job “{job}” failed: {job.message}")
        return report


def _request(options: dict[str, Any]) -> Import:
    location = name = str(options["source"])
    if location.lower() in NAMED_SOURCES and (location in NAMED_SOURCES or not Path(location).exists()):
        location, name = location.lower(), str(NAMED_SOURCES[location.lower()].label)
    elif options["search"]:
        raise CommandError("--search applies to a museum's collection, not to files or addresses.")
    elif not is_address(location):
        path = Path(location).expanduser().absolute()
        location, name = str(path), path.resolve().name
    run = Import(from_command=True, location=tidy(location), name=one_line(name)[:255])
    if not (options["dry_run"] or options["as_new"]):
        # Carrying on under the same row lets one undo take back all of an interrupted import.
        last, unfinished = Import.objects.first(), (Import.State.RUNNING, Import.State.STOPPED)
        if last and last.from_command and last.location == run.location and last.state in unfinished:
            run = last
    run.search, run.limit = options["search"][:255], options["limit"]
    run.mapping, run.label_columns, run.object_types = dict(options["map"]), dict(options["label"]), options["type"]
    with _explained(run):
        run.encoding = codec_named(options["encoding"]) if options["encoding"] else ""
    run.restores_deleted, run.publishes_without_image = options["restore_deleted"], options["publish_without_image"]
    run.target = NEW_SOURCE if options["as_new"] else _source_key(options["update"]) if options["update"] else ""
    return run


def _source_key(name: str) -> str:
    sources = Source.objects.filter(key__startswith=FILE_SOURCE).order_by("pk")
    for source in sources:
        if name in (source.name, str(source.pk)):
            return source.key
    known = ", ".join(f"{source.pk} “{source.name}”" for source in sources) or "none"
    raise CommandError(f"--update: no earlier file is called “{name}”. The museum has: {known}.")


@contextmanager
def _explained(run: Import) -> Iterator[None]:
    """Turn a refusal into an error that names the option to mend it. An address that was typed may be private."""
    try:
        with trusting(run.location) if is_address(run.location) else nullcontext():
            yield
    except AmbiguousSource as error:
        hint = f"Run it again with --update {error.source.pk} to update those paintings, or --as-new to keep both."
        raise CommandError(f"{one_line(str(error))} {hint}") from error
    except MappingNeeded as error:
        hint = "Use --map FIELD=COLUMN, with a heading or a number: --map title=3 --map artist=5."
        hint += " --label takes a heading or a number too." if run.label_columns else ""
        raise CommandError(f"{one_line(str(error))} {hint}") from error
    except EncodingUnfit as error:
        raise CommandError(f"{one_line(str(error))} Name the encoding with --encoding, such as cp1252.") from error
    except (ImportRefused, ImageUnavailable) as error:
        kept = f" The {run.done} paintings before that are in; run it again to carry on." if run.done else ""
        raise CommandError(one_line(str(error)) + kept) from error
