"""Networks that many visitors came from, as rows above the list of visitors."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min

from museum.admin.display import painting_label, painting_url
from museum.models import Painting
from visitors.models import Network, Rating, Visitor
from visitors.suspects import large_networks

# Besides the excluded ones, which are all shown so that each can be included again.
SHOWN = 20


@dataclass(frozen=True)
class Agreement:
    """The painting that most of a network's visitors rated excellent, or terrible."""

    label: str
    url: str
    rating: str
    count: int


@dataclass(frozen=True)
class NetworkRow:
    network: Network
    visitors: int
    first: datetime
    last: datetime
    agreed: Agreement | None


def network_rows() -> list[NetworkRow]:
    excluded = Network.objects.filter(excluded=True).exclude(members=None).order_by("-last_arrival", "-pk")
    return [_row(network) for network in (*large_networks()[:SHOWN], *excluded)]


def _row(network: Network) -> NetworkRow:
    visitors = Visitor.objects.filter(membership__network=network).aggregate(
        visitors=Count("*"), first=Min("created_at"), last=Max("created_at")
    )
    return NetworkRow(network, agreed=_agreed(network), **visitors)


def _agreed(network: Network) -> Agreement | None:
    ratings = Rating.objects.filter(visitor__membership__network=network, value__in=Rating.EXTREMES)
    groups = ratings.values_list("painting", "value").annotate(count=Count("*"))
    if not (largest := groups.order_by("-count", "-value", "painting").first()):
        return None
    pk, value, count = largest
    label = painting_label(Painting.objects.get(pk=pk))
    return Agreement(label, painting_url(pk), str(Rating.Value(value).label), count)
