"""Networks that many visitors came from, as rows above the list of visitors."""

from typing import Any

from django.db.models import Count, Max, Min

from museum.admin.display import painting_label, painting_url
from museum.models import Painting
from visitors.models import Network, Rating, Visitor
from visitors.suspects import large_networks

# Besides the excluded ones, which are all shown so that each can be included again.
SHOWN = 20


def network_rows() -> list[dict[str, Any]]:
    excluded = Network.objects.filter(excluded=True).exclude(members=None).order_by("-last_arrival", "-pk")
    return [_row(network) for network in (*large_networks()[:SHOWN], *excluded)]


def _row(network: Network) -> dict[str, Any]:
    members = Visitor.objects.filter(membership__network=network)
    row = members.aggregate(visitors=Count("*"), first=Min("created_at"), last=Max("created_at"))
    # The painting that most of them rated excellent, or terrible.
    extreme = Rating.objects.filter(visitor__in=members, value__in=Rating.EXTREMES)
    groups = extreme.values_list("painting", "value").annotate(count=Count("*"))
    if largest := groups.order_by("-count", "-value", "painting").first():
        pk, value, count = largest
        label = painting_label(Painting.objects.get(pk=pk))
        row["agreed"] = {"label": label, "url": painting_url(pk), "rating": Rating.Value(value).label, "count": count}
    return row | {"network": network}
