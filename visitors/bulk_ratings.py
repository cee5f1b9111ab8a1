"""Storing many ratings that were not given on the site."""

from collections.abc import Sequence
from itertools import chain

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from visitors import sql
from visitors.models import Visitor
from visitors.sql import Rows, _run, _table


def store_ratings(rows: Sequence[Sequence[int]]) -> tuple[int, int]:
    """Store (visitor, painting, value) rows that were not given on the site. No pair may come twice.

    Returns how many were new and how many changed a rating. The others change nothing, so it is safe to repeat.
    """
    new, changed = _new_and_changed(rows)
    if differing := new + changed:
        with transaction.atomic():
            visitors = Visitor.objects.filter(pk__in={visitor for visitor, _painting, _value in differing})
            visitors.update(revision=F("revision") + 1, active_at=timezone.now())
            sql.keep_as_past([(visitor, painting) for visitor, painting, _value in changed])
            sql.write_ratings(differing)
    return len(new), len(changed)


def _new_and_changed(rows: Rows) -> tuple[list[Sequence[int]], list[Sequence[int]]]:
    """Those (visitor, painting, value) rows for which no rating is stored, and those for which another is."""
    query = f"""
        SELECT column1, column2, column3, stored.value FROM {_table(rows)}
        LEFT JOIN recommender_rating AS stored ON stored.visitor_id = column1 AND stored.painting_id = column2
        WHERE stored.value IS NULL OR stored.value <> column3
    """
    found = _run(query, *chain(*rows)) if rows else []
    return [row[:3] for row in found if not row[3]], [row[:3] for row in found if row[3]]
