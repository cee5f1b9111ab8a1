"""What has been hung since some moment, as a corridor. It is in no floor plan: its address holds the moment."""

from datetime import UTC, datetime

import numpy as np
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from corridors import cache
from corridors.kinds import Corridor, Kind
from corridors.plan import FloorPlan
from museum.models import Painting
from museum.text import number_in
from recommender.model.predictions import Ids


class Arrivals(Kind):
    name, label = "since", _("New in the museum")
    in_plan = False


ARRIVALS = Arrivals()


def arrivals_since(plan: FloorPlan, moment: datetime) -> Corridor:
    seconds = int(moment.timestamp())
    paintings, hung_at = _first_hung(plan)
    name = _("New since %(day)s") % {"day": date_format(timezone.localdate(moment), "MONTH_DAY_FORMAT")}
    return Corridor(ARRIVALS, str(seconds), name, paintings[hung_at > seconds])


def arrivals_at(plan: FloorPlan, slug: str) -> Corridor | None:
    kind, _dash, key = slug.partition("-")
    seconds = number_in(key, digits=10) if kind == ARRIVALS.name else None
    return arrivals_since(plan, datetime.fromtimestamp(seconds, UTC)) if seconds else None


@cache.cached(cache.directories)
def _first_hung(plan: FloorPlan) -> tuple[Ids, Ids]:
    """The hung paintings, and the second at which each was first hung."""
    rows = Painting.objects.hung().exclude(first_hung_at=None).order_by("pk").values_list("pk", "first_hung_at")
    known = [(pk, int(moment.timestamp())) for pk, moment in rows if moment and plan.hangs(pk)]
    paintings, seconds = np.array(known, np.int64).reshape(-1, 2).T
    return paintings, seconds
