"""What the curator is shown before an import starts."""

from itertools import islice
from pathlib import Path

from django.utils.translation import gettext as _

from museum.admin.base import Context
from museum.admin.imports.forms import ReadingForm
from museum.importing.fields import COLUMN_LABELS
from museum.importing.matching.same_work import Arrival, holdings
from museum.importing.matching.source import AmbiguousSource, match_named
from museum.importing.parsing.columns import MappingNeeded
from museum.importing.pipeline import preview
from museum.importing.records import ImportRefused
from museum.importing.report import listed
from museum.importing.sources.images import Fetched
from museum.importing.sources.opening import Origin
from museum.importing.writing.batches import Outcome
from museum.models import Import, Painting, Source

ROWS_SHOWN = 8
PROBLEMS_SHOWN = 50
# How long a curator waits for images to be opened. The rest are checked as they are imported.
CHECK_SECONDS = 3


def preview_context(run: Import, origin: Origin) -> Context:
    context: Context = {"form": ReadingForm(run, origin.catalogue), "remote": bool(origin.key)}
    try:
        return context | (_glimpse(run, origin) if origin.key else _forecast(run, origin))
    except MappingNeeded:
        assert origin.catalogue
        sheet = origin.catalogue.sheet
        cells = [row[:30] for _number, row in sheet.rows[:3]]
        return context | {"unmapped": True, "header": sheet.header[:30], "cells": cells}
    except AmbiguousSource as doubt:
        return context | {"doubt": doubt}
    except ImportRefused as refusal:
        return context | {"refusal": str(refusal)}


def _glimpse(run: Import, origin: Origin) -> Context:
    """Only the first few: asking another museum for them all takes as long as importing them."""
    first = islice(match_named(origin.rows(), origin.key), ROWS_SHOWN)
    rows = [_row(run, arrival, Fetched(is_new=True)) for arrival in first if isinstance(arrival, Arrival)]
    if not rows:
        return {"refusal": _("No paintings with an image were found there.")}
    return {"rows": rows, "ready": True, "deleted": any(held.deleted for held in holdings(origin.key))}


def _forecast(run: Import, origin: Origin) -> Context:
    report = preview(run, origin, CHECK_SECONDS)
    updating = {arrival.source_key for arrival in report.arrivals if arrival.held}
    return {
        "report": report,
        "deleted": report.deleted,
        "ready": report.created + report.updated,
        "rows": [_row(run, arrival, fetched) for arrival, fetched in report.rows[:ROWS_SHOWN]],
        "changes": [change for outcome in report.examples for change in _changes(outcome)],
        "more_changes": report.updated > len(report.examples),
        "problems": report.sorted_problems()[:PROBLEMS_SHOWN],
        "problem_count": len(report.problems),
        "unpublished": report.sorted_unpublished()[:PROBLEMS_SHOWN],
        "versions": Source.objects.filter(key__in=updating),
        "ends_sample": report.shown and Painting.objects.hung().sample().exists(),
    }


def _row(run: Import, arrival: Arrival, fetched: Fetched) -> Context:
    record = arrival.record
    shown = {"row": record.row, "derived": record.derived_ref, "medium": arrival.said.get("medium", "")}
    left_out = arrival.deleted and not run.restores_deleted
    return listed(arrival) | shown | {"image": "left out" if left_out else _image_state(arrival, fetched)}


def _image_state(arrival: Arrival, fetched: Fetched) -> str:
    image = arrival.record.image
    if image and fetched.problem:
        return "damaged"
    if not (image and fetched.is_new):
        return "held" if arrival.held and arrival.held.digest else ""
    if isinstance(image, Path) or image.local:
        return "unchecked" if fetched.unchecked else "found"
    return "address"


def _changes(outcome: Outcome) -> list[Context]:
    fields = [name for name in outcome.changes if name not in ("status", "hidden_because")]
    changes = [(COLUMN_LABELS[name], outcome.before[name], outcome.changes[name]) for name in fields]
    if outcome.fetched.is_new:
        had = outcome.painting and outcome.painting.picture_id
        changes.append((COLUMN_LABELS["image"], _("the present one") if had else "", outcome.arrival.record.image_name))
    if "status" in outcome.changes:
        old, new = (Painting.Status(values["status"]).label for values in (outcome.before, outcome.changes))
        changes.append((_("Status"), old, new))
    row = {"row": outcome.arrival.record.row, "painting": outcome.painting}
    return [row | {"field": field, "old": old, "new": new} for field, old, new in changes]
