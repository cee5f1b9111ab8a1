"""The corridor paper's live measure: how often a painting that we recommended disappointed its visitor."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import groupby
from statistics import fmean
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from corridors.plan import corridor_at, floor_plan
from museum.models import Museum
from visitors.models import NetworkMember, Rating, Visitor

# A painting was recommended if its prediction rounded to "good", or if it hung at the front of a corridor.
RECOMMENDED = Q(predicted__gte=3.5) | (Q(far_back=False, predicted__isnull=False) & ~Q(corridor=""))
DISAPPOINTED = Q(value__lt=Rating.Value.NEUTRAL)
# A corridor or a visit goes badly if more than this share of its recommendations disappoint, beyond chance.
TOLERATED = 0.25
# At most this chance that a list holds any false flag.
FALSE_ALARM = 0.05
DAYS = 30
CORRIDORS_SHOWN = 10

VISITS_CHECKED = 100
VISIT_DAYS = 7
# A longer pause ends a visit.
PAUSE = timedelta(hours=1)


def _recommended(days: int) -> QuerySet[Rating]:
    """The last days' ratings of recommended paintings. Training recommends nothing: it asks where it is unsure."""
    since = timezone.now() - timedelta(days=days)
    return Rating.objects.counted().filter(RECOMMENDED, rated_at__gte=since).exclude(corridor=Rating.TRAINING)


def chance(share: float, trials: int) -> float:
    """Hoeffding's bound on the chance that so many independent trials in [0, 1], of mean TOLERATED, reach `share`."""
    if share <= TOLERATED:
        return 1
    divergence = sum(p * math.log(p / q) for p, q in ((share, TOLERATED), (1 - share, 1 - TOLERATED)) if p > 0)
    return math.exp(-trials * divergence)


def going_badly(samples: list[tuple[float, int]]) -> list[bool]:
    """For (share, trials) pairs. The false alarms allowed are divided among those large enough to raise one."""
    large_enough = sum(chance(1, trials) <= FALSE_ALARM for _share, trials in samples)
    return [chance(share, trials) <= FALSE_ALARM / max(large_enough, 1) for share, trials in samples]


@dataclass
class _Corridor:
    visitors: int = 0
    recommended: int = 0
    disappointed: int = 0
    # By trial, each of its visitors' share of disappointments.
    shares: dict[tuple[str, int], list[float]] = field(default_factory=lambda: defaultdict(list))


def by_corridor() -> dict[str, Any]:
    """Each network is one trial, as is a visitor who has none, so that neither can flag a corridor alone."""
    networks = NetworkMember.objects.weighed_together().networks_by_visitor()
    groups = _recommended(DAYS).values_list("corridor", "visitor")
    counts = groups.annotate(rated=Count("pk"), disappointed=Count("pk", filter=DISAPPOINTED))
    corridors: dict[str, _Corridor] = defaultdict(_Corridor)
    for slug, visitor, rated, disappointed in counts:
        corridor = corridors[slug]
        corridor.visitors += 1
        corridor.recommended += rated
        corridor.disappointed += disappointed
        trial = ("network", networks[visitor]) if visitor in networks else ("visitor", visitor)
        corridor.shares[trial].append(disappointed / rated)
    flags = going_badly([(fmean(map(fmean, each.shares.values())), len(each.shares)) for each in corridors.values()])
    rows: list[dict[str, Any]] = [
        {"slug": slug, "visitors": each.visitors, "flagged": flag, **_figures([each])}
        for (slug, each), flag in zip(corridors.items(), flags, strict=True)
    ]
    rows.sort(key=lambda row: (not row["flagged"], -row["promised"], row["slug"]))
    shown = min(max(CORRIDORS_SHOWN, sum(flags)), 3 * CORRIDORS_SHOWN)
    return {**_figures(list(corridors.values())), "flagged": sum(flags), "corridors": _named(rows[:shown])}


def _figures(corridors: list[_Corridor]) -> dict[str, int]:
    """In a stored report, the number recommended has the key `promised`."""
    recommended = sum(corridor.recommended for corridor in corridors)
    disappointed = sum(corridor.disappointed for corridor in corridors)
    percent = round(100 * disappointed / max(recommended, 1))
    return {"promised": recommended, "disappointed": disappointed, "percent": percent}


def _named(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    plan = floor_plan(Museum.load().revision)
    for row in rows:
        if corridor := corridor_at(plan, row["slug"]):
            row |= {"name": corridor.name, "url": corridor.url}
        else:
            row["name"] = _("%s (closed)") % row["slug"] if row["slug"] else _("Outside any corridor")
    return rows


@dataclass
class RecentVisit:
    visitor: int
    ended: datetime
    began: datetime
    recommended: int = 0
    disappointed: int = 0


def recent_visits() -> tuple[int, list[RecentVisit]]:
    """How many of the latest visitors' last visits had a recommendation, and those of them that went badly."""
    active = Visitor.objects.counted().filter(active_at__gte=timezone.now() - timedelta(days=VISIT_DAYS))
    latest = list(active.order_by("-active_at").values_list("pk", flat=True)[:VISITS_CHECKED])
    ratings = _recommended(VISIT_DAYS).filter(visitor__in=latest)
    rows = sorted(ratings.values_list("visitor", "rated_at", "value"), reverse=True)
    visits = [_last_visit(list(own)) for _visitor, own in groupby(rows, key=lambda row: row[0])]
    flags = going_badly([(visit.disappointed / visit.recommended, visit.recommended) for visit in visits])
    bad = [visit for visit, flag in zip(visits, flags, strict=True) if flag]
    return len(visits), sorted(bad, key=lambda visit: visit.ended, reverse=True)


def _last_visit(latest_first: list[tuple[int, datetime, int]]) -> RecentVisit:
    visitor, ended, _value = latest_first[0]
    visit = RecentVisit(visitor, ended, ended)
    for _visitor, time, value in latest_first:
        if visit.began - time > PAUSE:
            break
        visit.began = time
        visit.recommended += 1
        visit.disappointed += value < Rating.Value.NEUTRAL
    return visit
