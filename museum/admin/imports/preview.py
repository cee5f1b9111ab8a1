"""What the curator is shown before an import starts."""

from itertools import islice
from pathlib import Path

from django.utils.translation import gettext as _

from museum.admin.base import Context
from museum.admin.imports.forms import ReadingForm
from museum.importing.fields import COLUMN_LABELS
from museum.importing.matching.same_work import ImportRow, stored_paintings
from museum.importing.matching.source import AmbiguousSource, match_named
from museum.importing.parsing.columns import MappingNeeded
from museum.importing.pipeline import preview
from museum.importing.records import ImportRefused
from museum.importing.report import listed
from museum.importing.sources.opening import OpenedSource
from museum.importing.writing.batches import Outcome
from museum.importing.writing.images import FetchedImage
from museum.models import Import, Painting, Source

ROWS_SHOWN = 8
PROBLEMS_SHOWN = 50
# How long a curator waits for images to be opened. The rest are checked as they are imported.
CHECK_SECONDS = 3


def preview_context(run: Import, source: OpenedSource) -> Context:
    context: Context = {"form": ReadingForm(run, source.catalogue), "remote": bool(source.key)}
    try:
        return context | (_first_rows(run, source) if source.key else _dry_run(run, source))
    except MappingNeeded:
        assert source.catalogue
        sheet = source.catalogue.sheet
        cells = [row[:30] for _number, row in sheet.rows[:3]]
        return context | {"unmapped": True, "header": sheet.header[:30], "cells": cells}
    except AmbiguousSource as ambiguity:
        return context | {"ambiguity": ambiguity}
    except ImportRefused as refusal:
        return context | {"refusal": str(refusal)}


def _first_rows(run: Import, source: OpenedSource) -> Context:
    """Only the first few: asking another museum for them all takes as long as importing them."""
    first = islice(match_named(source.rows(), source.key), ROWS_SHOWN)
    rows = [_row(run, row, FetchedImage(is_new=True)) for row in first if isinstance(row, ImportRow)]
    if not rows:
        return {"refusal": _("No paintings with an image were found there.")}
    return {"rows": rows, "ready": True, "deleted": any(stored.deleted for stored in stored_paintings(source.key))}


def _dry_run(run: Import, source: OpenedSource) -> Context:
    report = preview(run, source, CHECK_SECONDS)
    updating = {row.source_key for row in report.listed_rows if row.stored}
    return {
        "report": report,
        "deleted": report.deleted,
        "ready": report.created + report.updated,
        "rows": [_row(run, row, fetched) for row, fetched in report.rows[:ROWS_SHOWN]],
        "changes": [change for outcome in report.examples for change in _changes(outcome)],
        "more_changes": report.updated > len(report.examples),
        "problems": report.sorted_problems()[:PROBLEMS_SHOWN],
        "problem_count": len(report.problems),
        "unpublished": report.sorted_unpublished()[:PROBLEMS_SHOWN],
        "versions": Source.objects.filter(key__in=updating),
        "ends_sample": report.shown and Painting.objects.hung().sample().exists(),
    }


def _row(run: Import, row: ImportRow, fetched: FetchedImage) -> Context:
    record = row.record
    shown = {"row": record.row, "derived": record.derived_ref, "medium": row.values.get("medium", "")}
    left_out = row.deleted and not run.restores_deleted
    return listed(row) | shown | {"image": "left out" if left_out else _image_state(row, fetched)}


def _image_state(row: ImportRow, fetched: FetchedImage) -> str:
    image = row.record.image
    if image and fetched.problem:
        return "damaged"
    if not (image and fetched.is_new):
        return "kept" if row.stored and row.stored.digest else ""
    if isinstance(image, Path) or image.local:
        return "unchecked" if fetched.unchecked else "found"
    return "address"


def _changes(outcome: Outcome) -> list[Context]:
    fields = [name for name in outcome.changes if name not in ("status", "hidden_because")]
    changes = [(COLUMN_LABELS[name], outcome.before[name], outcome.changes[name]) for name in fields]
    if outcome.fetched.is_new:
        had = outcome.painting and outcome.painting.picture_id
        changes.append((COLUMN_LABELS["image"], _("the present one") if had else "", outcome.row.record.image_name))
    if "status" in outcome.changes:
        old, new = (Painting.Status(values["status"]).label for values in (outcome.before, outcome.changes))
        changes.append((_("Status"), old, new))
    row = {"row": outcome.row.record.row, "painting": outcome.painting}
    return [row | {"field": field, "old": old, "new": new} for field, old, new in changes]
