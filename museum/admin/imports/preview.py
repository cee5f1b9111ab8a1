"""What the curator is shown before an import starts."""

from itertools import islice
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from museum.admin.base import Context
from museum.admin.imports.forms import ReadingForm
from museum.importing.fields import COLUMN_LABELS
from museum.importing.matching.rows import FetchedImage, ImportRow
from museum.importing.matching.source import AmbiguousSource, match_named
from museum.importing.matching.stored import stored_paintings
from museum.importing.parsing.columns import MappingNeeded
from museum.importing.pipeline import preview
from museum.importing.records import ImportRefused, Record
from museum.importing.report import by_row, listed
from museum.importing.sources.opening import OpenedSource
from museum.importing.writing.batches import Outcome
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
    records = [row for row in islice(source.rows(), ROWS_SHOWN) if isinstance(row, Record)]
    rows = list(match_named(records, source.key))
    for row in rows:
        row.fetched = FetchedImage(is_new=True)
    if not rows:
        return {"refusal": _("No paintings with an image were found there.")}
    deleted = any(stored.deleted for stored in stored_paintings(source.key))
    return {"rows": [_row(run, row) for row in rows], "ready": True, "deleted": deleted}


def _dry_run(run: Import, source: OpenedSource) -> Context:
    report = preview(run, source, CHECK_SECONDS)
    updating = {row.source_key for row in report.rows if row.stored}
    return {
        "report": report,
        "deleted": report.deleted,
        "ready": report.created + report.updated,
        "rows": [_row(run, row) for row in report.rows[:ROWS_SHOWN]],
        "changes": [change for outcome in report.examples for change in _changes(outcome)],
        "more_changes": report.updated > len(report.examples),
        "problems": by_row(report.problems)[:PROBLEMS_SHOWN],
        "problem_count": len(report.problems),
        "unpublished": by_row(report.unpublished)[:PROBLEMS_SHOWN],
        "versions": Source.objects.filter(key__in=updating),
        "ends_sample": report.published_from - {Source.SAMPLE} and Painting.objects.hung().sample().exists(),
    }


def _row(run: Import, row: ImportRow) -> Context:
    image = "left out" if row.deleted and not run.restores_deleted else _image_state(row)
    return row.values | listed(row) | {"row": row.number, "derived": row.record.derived_ref, "image": image}


def _image_state(row: ImportRow) -> str:
    image, fetched = row.record.image, row.fetched
    if image and fetched.problem:
        return "damaged"
    if not (image and fetched.is_new):
        return "kept" if row.stored and row.stored.digest else ""
    if isinstance(image, Path) or image.local:
        return "unchecked" if fetched.unchecked else "found"
    return "address"


def _changes(outcome: Outcome) -> list[Context]:
    fields = [name for name in outcome.changes if name not in ("status", "hidden_because")]
    changes = [(COLUMN_LABELS[name], *_shown(outcome.before[name], outcome.changes[name])) for name in fields]
    if outcome.row.fetched.is_new:
        had = outcome.painting and outcome.painting.picture_id
        changes.append((COLUMN_LABELS["image"], _("the present one") if had else "", outcome.row.record.image_name))
    if "status" in outcome.changes:
        old, new = (Painting.Status(values["status"]).label for values in (outcome.before, outcome.changes))
        changes.append((_("Status"), old, new))
    row = {"row": outcome.row.number, "painting": outcome.painting}
    return [row | {"field": field, "old": old, "new": new} for field, old, new in changes]


def _shown(old: Any, new: Any) -> tuple[Any, Any]:
    """Of two lists, only the names that differ, which a long list would hide."""
    if not isinstance(new, list):
        return old, new
    rest = ["…"] if set(old) & set(new) else []
    dropped, added = [name for name in old if name not in new], [name for name in new if name not in old]
    return "; ".join(dropped + rest), "; ".join(added + rest)
