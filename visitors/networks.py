"""The networks that visitors come from, known by number and never by address."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from museum.jobs import enqueue
from visitors.models import Network, NetworkMember, Visitor
from visitors.rate_limits import NETWORK_ANSWERS, NEW_VISITORS, network_of, parse_address
from visitors.tokens import admit

# How long after its last new visitor an address is still recognised.
DIGEST_KEPT = timedelta(days=30)
# One household is often given 256 IPv6 networks, and must not get a visitor's weight for each.
HOUSEHOLD_PREFIX = 56


def admit_from(address: str, token: str, model_version: str) -> Visitor:
    """The token's visitor, created if need be as one of the address's network. Raises TooFast."""
    if not settings.RATE_LIMITS:
        return admit(token, model_version)
    digest = network_of(address, HOUSEHOLD_PREFIX)
    if (parsed := parse_address(address)) and any(parsed in network for network in settings.TRUSTED_NETWORKS):
        _dissolve_network(digest)
        return admit(token, model_version)
    NEW_VISITORS.spend(network_of(address))
    with transaction.atomic():
        visitor = admit(token, model_version)
        network, _ = Network.objects.update_or_create(digest=digest, defaults={"last_arrival": timezone.localdate()})
        NetworkMember.objects.get_or_create(visitor=visitor, defaults={"network": network})
    return visitor


def count_answers(visitor: Visitor, count: int = 1) -> None:
    """Count ratings and skips against the daily limit of the visitor's network. Raises TooFast."""
    if settings.RATE_LIMITS and (network := network_number(visitor)):
        NETWORK_ANSWERS.spend(network, count)


def network_number(visitor: Visitor) -> int | None:
    return NetworkMember.objects.filter(visitor=visitor).values_list("network", flat=True).first()


def forget_addresses() -> None:
    """A quiet network's visitors stay a group, but nothing leads from its address to them."""
    quiet = Network.objects.filter(last_arrival__lte=timezone.localdate() - DIGEST_KEPT)
    quiet.exclude(digest=None).update(digest=None)
    Network.objects.filter(digest=None, members=None).delete()


def _dissolve_network(digest: str) -> None:
    """Those who came before their network was trusted count in full too, unless a curator excluded them."""
    if Network.objects.filter(digest=digest, excluded=False).delete()[0]:
        enqueue("refit")
