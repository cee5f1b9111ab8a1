"""The corridor paper's live measure: how often a painting that we recommended disappointed its visitor."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from statistics import fmean
from typing import Any

from django.conf import settings
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from corridors.former_addresses import corridor_at
from corridors.plan import floor_plan
from museum.models import Museum
from visitors.counts import among
from visitors.models import Rating, Visitor

# A prediction that rounds to "good" is a promise. So is a place at the front of a corridor, whatever was predicted.
PROMISED = Q(predicted__gte=3.5) | (Q(far_back=False, predicted__isnull=False) & ~Q(corridor=""))
DISAPPOINTED = Q(value__lt=Rating.Value.NEUTRAL)
# Going badly is breaking more than this share of promises, beyond what chance explains.
TOLERATED = 0.25
# At most this chance that a list holds any false flag.
FALSE_ALARM = 0.05
DAYS = 30
CORRIDORS_SHOWN = 10

VISITS_CHECKED = 100
VISIT_DAYS = 7
# A longer pause ends a visit.
PAUSE = timedelta(hours=1)


def promises(days: int) -> QuerySet[Rating]:
    """Training is left out: it asks about paintings because it is unsure of them, and recommends nothing."""
    since = timezone.now() - timedelta(days=days)
    return Rating.objects.filter(PROMISED, rated_at__gte=since).exclude(corridor=Rating.TRAINING)


def chance(share: float, trials: int) -> float:
    """Hoeffding's bound on the chance that so many independent trials in [0, 1], of mean TOLERATED, reach `share`."""
    if share <= TOLERATED:
        return 1
    divergence = sum(p * math.log(p / q) for p, q in ((share, TOLERATED), (1 - share, 1 - TOLERATED)) if p > 0)
    return math.exp(-trials * divergence)


def going_badly(samples: list[tuple[float, int]]) -> list[bool]:
    """For (share, trials) pairs. The false alarms allowed are divided among those large enough to raise one."""
    contenders = sum(chance(1, trials) <= FALSE_ALARM for _share, trials in samples)
    return [chance(share, trials) <= FALSE_ALARM / max(contenders, 1) for share, trials in samples]


def by_corridor(uncounted: QuerySet[Visitor]) -> dict[str, Any]:
    """Each network is one trial, as is a visitor who has none, so that neither can flag a corridor alone."""
    tallies = promises(DAYS).exclude(among(uncounted)).values_list("corridor", "visitor", "visitor__origin__network")
    visitors = defaultdict(list)
    trials: dict[str, dict[Any, list[float]]] = defaultdict(lambda: defaultdict(list))
    for slug, visitor, network, made, broken in tallies.annotate(Count("pk"), broken=Count("pk", filter=DISAPPOINTED)):
        visitors[slug].append((made, broken))
        trials[slug][("network", network) if network and settings.RATE_LIMITS else visitor].append(broken / made)
    flags = going_badly([(fmean(map(fmean, own.values())), len(own)) for own in trials.values()])
    rows: list[dict[str, Any]] = [
        {"slug": slug, "visitors": len(own), "flagged": flag, **_rate(sum(m for m, b in own), sum(b for m, b in own))}
        for (slug, own), flag in zip(visitors.items(), flags, strict=True)
    ]
    rows.sort(key=lambda row: (not row["flagged"], -row["promised"], row["slug"]))
    return {
        **_rate(sum(row["promised"] for row in rows), sum(row["disappointed"] for row in rows)),
        "flagged": sum(flags),
        "corridors": _named(rows[: min(max(CORRIDORS_SHOWN, sum(flags)), 3 * CORRIDORS_SHOWN)]),
    }


def _rate(promised: int, disappointed: int) -> dict[str, int]:
    return {"promised": promised, "disappointed": disappointed, "percent": round(100 * disappointed / max(promised, 1))}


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
    promised: int = 0
    disappointed: int = 0


def recent_visits(uncounted: QuerySet[Visitor]) -> tuple[int, list[RecentVisit]]:
    """How many of the latest visitors' last visits held a promise, and those that went badly. Always live."""
    latest = Visitor.objects.filter(active_at__gte=timezone.now() - timedelta(days=VISIT_DAYS))
    ids = list(
        latest.exclude(among(uncounted, "pk")).order_by("-active_at").values_list("pk", flat=True)[:VISITS_CHECKED]
    )
    rows = sorted(
        promises(VISIT_DAYS).filter(visitor__in=ids).values_list("visitor", "rated_at", "value"), reverse=True
    )
    visits = [_last_visit(list(own)) for _visitor, own in groupby(rows, key=lambda row: row[0])]
    flags = going_badly([(visit.disappointed / visit.promised, visit.promised) for visit in visits])
    bad = [visit for visit, flag in zip(visits, flags, strict=True) if flag]
    return len(visits), sorted(bad, key=lambda visit: visit.ended, reverse=True)


def _last_visit(latest_first: list[tuple[int, datetime, int]]) -> RecentVisit:
    visitor, ended, _value = latest_first[0]
    visit = RecentVisit(visitor, ended, ended)
    for _visitor, time, value in latest_first:
        if visit.began - time > PAUSE:
            break
        visit.began = time
        visit.promised += 1
        visit.disappointed += value < Rating.Value.NEUTRAL
    return visit
