"""An import's report, as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from museum.importing.listing import listed
from museum.importing.object_types import EVERY_TYPE, named
from museum.importing.records import RowProblem
from museum.importing.report import Report, by_row

ROWS_SHOWN = 10
PROBLEMS_SHOWN = 200
UNUSED_SHOWN = 100


def summary(report: Report, *, dry_run: bool) -> Iterator[str]:
    yield from _first_rows(report)
    yield from _by_row(report.problems, "problems")
    if report.unpublished:
        yield f"{len(report.unpublished)} not published:"
        yield from _by_row(report.unpublished, "unpublished rows")
    yield from _unused(report)
    counts = f"{report.created} created, {report.updated} updated, {report.unchanged} unchanged."
    yield f"Dry run, nothing was written: {counts}" if dry_run else counts
    if report.without_image:
        yield f"{report.without_image} without an image."
    if report.waiting_for_image:
        yield f"{report.waiting_for_image} stay drafts until their images come, or --publish-without-image is given."
    if report.deleted:
        yield f"{report.deleted} had been deleted: --restore-deleted brings them back."


def hints(report: Report) -> Iterator[str]:
    """The options that answer the report's notes."""
    if report.encoding:
        yield f"If {report.encoding} is the wrong encoding, give the right one with --encoding."
    if report.languages:
        yield "--map title_fr=COLUMN gives a column its language, and --map title_fr= leaves a translation out."
    if report.held_back:
        yield f"--type NAME imports only the rows of that object type, and --type '{EVERY_TYPE}' publishes them all."
    elif report.types.chosen is None and (types := report.types.to_choose_from()):
        names = named(Counter({each.name: each.rows for each in types}))
        yield f"The table holds several types of object: {names}. --type NAME imports only the rows of one."


def _first_rows(report: Report) -> Iterator[str]:
    for each in islice(report.rows.items(), ROWS_SHOWN):
        row = listed(*each)
        cells = [row[name] for name in ("ref", "title", "artist", "date", "style")]
        images = f"{len(row['images'])} images" if len(row["images"]) > 1 else ""
        yield " | ".join([*cells, *filter(None, ["; ".join(row["subjects"]), row["rights"], images])])
    if len(report.rows) > ROWS_SHOWN:
        yield f"and {len(report.rows) - ROWS_SHOWN} more."


def _by_row(remarks: list[RowProblem], kind: str) -> Iterator[str]:
    return _first([f"Row {each['row']}: {each['message']}" for each in by_row(remarks)], PROBLEMS_SHOWN, kind)


def _unused(report: Report) -> Iterator[str]:
    if columns := [each for each in report.unused if each.kind == "column"]:
        yield f"Columns not used: {len(columns)}. --map gives one to a field, and --label makes it a label field."
        lines = [f"Column {(each.column or 0) + 1}, “{each.name}”, such as: {each.remark}" for each in columns]
        yield from _first(lines, UNUSED_SHOWN, "columns")
    if files := [each for each in report.unused if each.kind == "file"]:
        yield f"Files not used: {len(files)}."
        yield from _first([f"{each.name}: {each.remark}".removesuffix(": ") for each in files], UNUSED_SHOWN, "files")


def _first(lines: list[str], most: int, kind: str) -> Iterator[str]:
    yield from lines[:most]
    if len(lines) > most:
        yield f"and {len(lines) - most} more {kind}, which --json lists."
