"""An import from start to end: open the source, match its rows, fetch their images, and write in short batches."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext as _

from museum.images import lookalikes
from museum.images.files import RENDITIONS
from museum.importing import notes
from museum.importing.listing import Prospect, short_title
from museum.importing.matching.rows import ImportRow
from museum.importing.matching.source import match_file, match_named
from museum.importing.object_types import ObjectTypes
from museum.importing.parsing.export_keys import KEY_COLUMN
from museum.importing.parsing.lists import usable_name
from museum.importing.records import ImportRefused, Record, RowProblem, import_ended
from museum.importing.report import COUNTS, Report, by_row
from museum.importing.sources.files import is_image_name
from museum.importing.sources.opened import OpenedSource
from museum.importing.sources.opening import open_source
from museum.importing.writing.batches import BATCH_ROWS, plan, write
from museum.importing.writing.images import with_images
from museum.models import Import, Painting

BATCH_SECONDS = 1.5
PROBLEMS_KEPT = 10_000
PROBLEMS_KEPT_WHILE_RUNNING = 100
# While rows are being read, the watcher hears of it this often.
WATCHED_ROWS = 500

Watcher = Callable[[Report], None]


def preview(
    run: Import, source: OpenedSource, check_seconds: float = math.inf, watcher: Watcher = lambda report: None
) -> Report:
    """What importing would do. It writes nothing and downloads no image."""
    report = Report(notes=source.notes)
    matched = _not_deleted(_matched(run, source, report, watcher), run, report)
    with closing(with_images(matched, dry_run=True, check_seconds=check_seconds)) as rows:
        for batch in _batches(map(report.list_row, rows), report):
            for outcome in plan(batch):
                report.add(outcome)
                report.rows[outcome.row] = Prospect.of(outcome)
            watcher(report)
    _sum_up(run, source, report)
    return report


def run_import(run: Import, *, images: Path | None = None, watcher: Watcher = lambda report: None) -> Report:
    """Safe to repeat: rows that are in already are found unchanged. `watcher` may raise ImportRefused to stop it."""
    report = Report()
    try:
        with open_source(run, images) as source:
            report.notes = source.notes
            _write_rows(run, source, report, watcher)
    except OSError as error:
        message = _("Files could not be read or saved: %(why)s") % {"why": error}
        _finish(run, report, Import.State.STOPPED, message)
        raise ImportRefused(message) from error
    except (ImportRefused, KeyboardInterrupt) as error:
        _finish(run, report, Import.State.STOPPED, str(error) or _("It was interrupted."))
        raise
    _finish(run, report, Import.State.DONE)
    return report


def _write_rows(run: Import, source: OpenedSource, report: Report, watcher: Watcher) -> None:
    matched = _matched(run, source, report, lambda report: None)
    if run.from_command:
        # Saved only here, so that a file which is refused outright leaves no import behind.
        run.state, run.message = Import.State.RUNNING, ""
        run.name = (source.name if source.catalogue else run.name)[:255]
        run.save()
    with closing(with_images(_not_deleted(matched, run, report), dry_run=False)) as rows:
        for batch in _batches(rows, report):
            for outcome in write(batch, run, source.name):
                report.add(outcome)
            _save_progress(run, report)
            watcher(report)
    _sum_up(run, source, report)


def _matched(run: Import, source: OpenedSource, report: Report, watcher: Watcher) -> Iterable[ImportRow]:
    if not source.catalogue and (run.label_columns or run.object_types is not None):
        raise ImportRefused(_("Label fields and object types can be chosen only for a table, and this has none."))
    report.encoding, report.accented_word = source.encoding, source.accented_word
    records = _records(source, run, report, watcher)
    if source.key:
        report.total = source.expected
        return match_named(records, source.key)
    report.types = types = ObjectTypes(run.object_types, _types_in(source) if run.limit else ())
    # Rows of other types are matched too, so that the file is recognised whichever types are taken from it.
    rows = types.sort(match_file(types.read(records, run.limit), source.name, run.target))
    report.total = len(rows)
    return rows


def _types_in(source: OpenedSource) -> set[str]:
    catalogue = source.catalogue
    if not catalogue or "object_type" not in catalogue.columns:
        return set()
    return set(filter(usable_name, catalogue.sheet.distinct(catalogue.columns["object_type"])))


def _records(source: OpenedSource, run: Import, report: Report, watcher: Watcher) -> Iterator[Record]:
    labels = set(source.catalogue.label_columns.values()) if source.catalogue and run.label_columns else ()
    for row in source.rows():
        report.read += 1
        if not report.read % WATCHED_ROWS:
            watcher(report)
        if isinstance(row, RowProblem):
            report.problem(row.row, row.message)
        else:
            row.needs_no_image |= run.publishes_without_image
            row.labels_chosen = labels
            yield row
    watcher(report)


def _not_deleted(rows: Iterable[ImportRow], run: Import, report: Report) -> Iterator[ImportRow]:
    for row in rows:
        if row.deleted and not run.restores_deleted:
            report.deleted += 1
            message = _("“%(title)s” was deleted from the museum, so it was left out.")
            report.problem(row.number, message % {"title": short_title(row)})
        else:
            yield row


def _batches(rows: Iterable[ImportRow], report: Report) -> Iterator[list[ImportRow]]:
    """The rows that can be written. If the source stops half way, those before that are given first."""
    batch: list[ImportRow] = []
    began = time.monotonic()
    try:
        for row in rows:
            # With no table, a file that is not an image would leave an empty draft named after it.
            if refusal := row.refusal or (row.record.image_only and row.fetched.problem):
                report.problem(row.number, refusal)
            else:
                batch.append(row)
            if len(batch) >= BATCH_ROWS or time.monotonic() > began + BATCH_SECONDS:
                yield batch
                batch, began = [], time.monotonic()
    except ImportRefused:
        yield batch
        raise
    yield batch


def _sum_up(run: Import, source: OpenedSource, report: Report) -> None:
    # The rows beyond a limit were not read, so which images they name is not known.
    is_cut_short = run.limit and report.total >= run.limit
    report.unused = [each for each in source.unused() if not (is_cut_short and is_image_name(each.name))]
    if source.catalogue and KEY_COLUMN in source.catalogue.columns:
        # An export comes with its museum's media folder, which holds smaller copies of every original.
        report.unused = [each for each in report.unused if not each.name.startswith(f"{RENDITIONS}/")]
    report.notes.extend(notes.summary(report))


def _save_progress(run: Import, report: Report, **more: object) -> None:
    values = {name: getattr(report, name) for name in (*COUNTS, "total")} | {"active_at": timezone.now()} | more
    if len(run.problems) < min(len(report.problems), PROBLEMS_KEPT_WHILE_RUNNING):
        values.setdefault("problems", by_row(report.problems)[:PROBLEMS_KEPT_WHILE_RUNNING])
    for name, value in values.items():
        setattr(run, name, value)
    Import.objects.filter(pk=run.pk).update(**values)


def _finish(run: Import, report: Report, state: Import.State, message: str = "") -> None:
    if not run.pk:
        return
    _flag_lookalikes(report)
    import_ended.send(sender=Import, run=run, report=report, completed=state == Import.State.DONE)
    # A run that was resumed found its own earlier work unchanged.
    created, updated = run.count_changes()
    counts = {"created": created, "updated": updated, "unchanged": max(0, report.done - created - updated)}
    problems = by_row(report.problems)[:PROBLEMS_KEPT]
    remarks = {"problems": problems, "unpublished": by_row(report.unpublished), "unused": report.unused_as_data()}
    _save_progress(run, report, state=state, message=message, notes=notes.all_of(report), **remarks, **counts)


def _flag_lookalikes(report: Report) -> None:
    alike = lookalikes(list(report.pictured)) if report.pictured else {}
    titles = Painting.objects.only("title", "ref").in_bulk({other for others in alike.values() for other in others})
    for painting, others in alike.items():
        row = report.pictured[painting]
        # A pair within this import is named once, on its later row.
        if earlier := [titles[other] for other in others if report.pictured.get(other, 0) < row and other in titles]:
            names = ", ".join(f"“{other.title[:80]}” ({other.ref})" for other in earlier)
            report.problem(row, _("Its image looks the same as that of %(names)s: a duplicate?") % {"names": names})
