"""A dry run as plain data of a bounded size, from which the page is made without the files."""

from dataclasses import asdict
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from museum.importing import notes, pipeline
from museum.importing.matching.rows import FetchedImage
from museum.importing.matching.source import AmbiguousSource, match_named
from museum.importing.matching.stored import stored_paintings
from museum.importing.parsing.columns import MappingNeeded
from museum.importing.previews.columns import column_choices, first_cells, spare_columns
from museum.importing.previews.rows import changes_shown, row_shown
from museum.importing.records import ImportRefused, Record
from museum.importing.report import COUNTS, Report, by_row
from museum.importing.sources.opened import OpenedSource
from museum.importing.sources.opening import open_source
from museum.importing.tables import EncodingUnfit
from museum.jobs import Progress, name_step
from museum.models import Import, Painting, Source

ROWS_SHOWN = 8
PROBLEMS_SHOWN = 50
UNUSED_SHOWN = 200
TYPES_SHOWN = 500
# How long a curator waits for images to be opened. The rest are checked as they are imported.
CHECK_SECONDS = 3

Preview = dict[str, Any]
UnusedData = list[dict[str, Any]]


def dry_run(run: Import, progress: Progress) -> tuple[Preview, UnusedData]:
    """The preview, and the whole list of what is passed over."""
    preview: Preview = {}
    try:
        with open_source(run) as source:
            preview |= _how_it_is_read(source)
            if source.key:
                return preview | _first_rows(run, source), []
            try:
                report = pipeline.preview(run, source, CHECK_SECONDS, _watcher(source, progress))
            except MappingNeeded:
                assert source.catalogue
                return preview | {"unmapped": first_cells(source.catalogue.sheet)}, []
            return preview | _findings(run, report) | _offers(run, source, report), report.unused_as_data()
    except AmbiguousSource as error:
        question = {"name": error.source.name, "key": error.source.key, "examples": error.examples}
        return preview | {"ambiguity": question}, []
    except ImportRefused as error:
        return preview | {"refusal": str(error), "encoding_unfit": isinstance(error, EncodingUnfit)}, []
    except OSError as error:
        return preview | {"refusal": _("The files could not be read: %(why)s") % {"why": error.strerror or error}}, []


def _watcher(source: OpenedSource, progress: Progress) -> pipeline.Watcher:
    rows = len(source.catalogue.sheet.rows) if source.catalogue else 0

    def watch(report: Report) -> None:
        if report.total or report.read == rows:
            name_step(_("Comparing them with the collection"))
            progress(len(report.rows), report.total)
        else:
            name_step(_("Reading the rows"))
            progress(report.read, rows)

    return watch


def _how_it_is_read(source: OpenedSource) -> Preview:
    preview: Preview = {"remote": bool(source.key), "encoding": source.encoding, "accented_word": source.accented_word}
    if catalogue := source.catalogue:
        preview["columns"] = column_choices(catalogue)
        columns = catalogue.columns | catalogue.languages.mapping()
        preview["mapping"] = {field: f"#{column + 1}" for field, column in columns.items()}
        preview["possible_languages"] = sorted(
            {code for codes in catalogue.languages.unsure.values() for code in codes}
        )
    return preview


def _first_rows(run: Import, source: OpenedSource) -> Preview:
    """Only the first few: asking another museum for them all takes as long as importing them."""
    records = [row for row in islice(source.rows(), ROWS_SHOWN) if isinstance(row, Record)]
    rows = list(match_named(records, source.key))
    for row in rows:
        row.fetched = FetchedImage(is_new=True)
    if not rows:
        return {"refusal": _("No paintings with an image were found there.")}
    deleted = any(stored.deleted for stored in stored_paintings(source.key))
    languages = {code for row in rows if row.translations for code in row.translations.codes()}
    shown = {"rows": [row_shown(run, row, None) for row in rows], "remote_notes": list(notes.on_languages(languages))}
    return shown | {"ready": True, "deleted": deleted}


def _findings(run: Import, report: Report) -> Preview:
    updating = Source.objects.filter(key__in={row.source_key for row in report.rows if row.stored})
    return {
        "counts": {name: getattr(report, name) for name in COUNTS} | {"notes": report.notes},
        "deleted": report.deleted,
        "ready": report.created + report.updated,
        "rows": [row_shown(run, *each) for each in islice(report.rows.items(), ROWS_SHOWN)],
        "changes": [change for outcome in report.examples for change in changes_shown(outcome)],
        "more_changes": report.updated > len(report.examples),
        "problems": by_row(report.problems)[:PROBLEMS_SHOWN],
        "problem_count": len(report.problems),
        "unpublished": by_row(report.unpublished)[:PROBLEMS_SHOWN],
        "unpublished_count": len(report.unpublished),
        "versions": [source.name for source in updating],
        "ends_sample": bool(report.hung_from - {Source.SAMPLE}) and Painting.objects.hung().sample().exists(),
        "unused": first_unused(report.unused_as_data()),
    }


def _offers(run: Import, source: OpenedSource, report: Report) -> Preview:
    """What there is for the curator to choose among."""
    types = report.types.to_choose_from()
    return {
        "spare_columns": spare_columns(run, source.catalogue, report.unused) if source.catalogue else [],
        "types": [asdict(each) for each in types[:TYPES_SHOWN]],
        "type_count": len(types),
        "types_note": notes.on_types(report),
        "waiting_for_image": report.waiting_for_image,
    }


def first_unused(unused: UnusedData) -> dict[str, Any]:
    """As much of the list as a page shows, for a preview and for a finished import."""
    columns, files = ([each for each in unused if each["kind"] == kind] for kind in ("column", "file"))
    counts = {"column_count": len(columns), "file_count": len(files)}
    return {"columns": columns[:UNUSED_SHOWN], "files": files[:UNUSED_SHOWN]} | counts if unused else {}
