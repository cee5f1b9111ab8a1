"""What the curator is shown before an import starts."""

from itertools import islice
from pathlib import Path
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from museum.admin.base import Context
from museum.admin.imports_forms import ReadingForm
from museum.importing.columns import FIELDS, MappingNeeded
from museum.importing.likeness import Arrival
from museum.importing.matching import AmbiguousSource, match_named
from museum.importing.origins import Origin
from museum.importing.pipeline import preview
from museum.importing.records import ImportRefused
from museum.importing.report import listed
from museum.importing.writing import Outcome
from museum.models import Import, Painting, Source

ROWS_SHOWN = 8
PROBLEMS_SHOWN = 50


def preview_context(run: Import, origin: Origin) -> Context:
    context: Context = {"form": ReadingForm(run, origin.catalogue), "remote": bool(origin.key)}
    try:
        return context | (_glimpse(origin) if origin.key else _forecast(run, origin))
    except MappingNeeded:
        assert origin.catalogue
        sheet = origin.catalogue.sheet
        cells = [row[:30] for _number, row in sheet.rows[:3]]
        return context | {"unmapped": True, "header": sheet.header[:30], "cells": cells}
    except AmbiguousSource as doubt:
        return context | {"doubt": doubt}
    except ImportRefused as refusal:
        return context | {"refusal": str(refusal)}


def _glimpse(origin: Origin) -> Context:
    """Only the first few: asking another museum for them all takes as long as importing them."""
    first = islice(match_named(origin.rows(), origin.key), ROWS_SHOWN)
    rows = [_row(arrival) for arrival in first if isinstance(arrival, Arrival)]
    return {"rows": rows, "ready": True} if rows else {"refusal": _("No paintings with an image were found there.")}


def _forecast(run: Import, origin: Origin) -> Context:
    report = preview(run, origin)
    updating = {arrival.source_key for arrival in report.arrivals if arrival.held}
    return {
        "report": report,
        "ready": report.created + report.updated,
        "rows": [_row(arrival) for arrival in report.arrivals[:ROWS_SHOWN]],
        "changes": [change for outcome in report.examples for change in _changes(outcome)],
        "more_changes": report.updated > len(report.examples),
        "problems": report.sorted_problems()[:PROBLEMS_SHOWN],
        "problem_count": len(report.problems),
        "versions": Source.objects.filter(key__in=updating),
        "ends_sample": report.done > report.without_image
        and Painting.objects.hung().filter(source__key=Source.SAMPLE).exists(),
    }


def _row(arrival: Arrival) -> Context:
    record = arrival.record
    shown = {"row": record.row, "derived": record.derived_ref, "medium": arrival.said.get("medium", "")}
    image = "held" if arrival.held and arrival.held.digest else ""
    if record.image:
        image = "found" if isinstance(record.image, Path) or record.image.local else "address"
    return listed(arrival) | shown | {"image": image}


def _changes(outcome: Outcome) -> list[Context]:
    changes = [(_label(name), outcome.before[name], new) for name, new in outcome.changes.items() if name != "status"]
    if outcome.fetched.is_new:
        had = outcome.painting and outcome.painting.picture_id
        changes.append((FIELDS["image"], _("the present one") if had else "", outcome.arrival.record.image_name))
    if "status" in outcome.changes:
        old, new = (Painting.Status(values["status"]).label for values in (outcome.before, outcome.changes))
        changes.append((_label("status"), old, new))
    row = {"row": outcome.arrival.record.row, "painting": outcome.painting}
    return [row | {"field": field, "old": old, "new": new} for field, old, new in changes]


def _label(name: str) -> Any:
    return FIELDS.get(name) or capfirst(Painting._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
