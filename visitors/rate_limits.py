"""Rate limits, counted in the database so that they hold across processes and without Redis."""

import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from visitors.models import Throttle


class TooFast(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Limit:
    """Each client, visitor or account may spend `most` in each period of `seconds`."""

    name: str
    most: int
    seconds: int
    refusal: StrOrPromise

    def spend(self, who: object, amount: int = 1) -> None:
        """Raises TooFast if that passes the limit."""
        if not settings.RATE_LIMITS:
            return
        now = int(time.time())
        until = (now // self.seconds + 1) * self.seconds
        with transaction.atomic():
            throttle, _created = Throttle.objects.select_for_update().get_or_create(
                key=f"{self.name}:{who}", defaults={"until": until, "used": 0}
            )
            throttle.used = amount + (throttle.used if throttle.until == until else 0)
            throttle.until = until
            throttle.save()
        if throttle.used > self.most:
            raise TooFast(str(self.refusal), until - now)

    def refund(self, who: object) -> None:
        Throttle.objects.filter(key=f"{self.name}:{who}", used__gt=0).update(used=F("used") - 1)


ANSWERS = Limit("answers", 300, 60, _("That is more than 300 ratings in a minute. Please wait a moment."))
WISHES = Limit("wishes", 20, 60, _("That is more than 20 wishes in a minute. Please wait a moment."))
# A whole school can share one address, and these two are well above what it brings.
NEW_VISITORS = Limit(
    "visitors", 2000, 3600, _("Too many new visitors have come from your network. Please try again in an hour.")
)
NETWORK_ANSWERS = Limit(
    "network-answers", 50_000, 86_400, _("Too many ratings have come from your network. Please try again tomorrow.")
)


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """An IPv4 address that is written as IPv6 comes back as IPv4."""
    with suppress(ValueError):
        return getattr(address := ip_address(text.strip()), "ipv4_mapped", None) or address
    return None


def network_of(address: str, ipv6_prefix: int = 64) -> str:
    """Names a client's network without storing its address. One IPv6 customer holds a whole /64."""
    if parsed := parse_address(address):  # Anything else stands for itself.
        address = str(IPv6Network((int(parsed), ipv6_prefix), strict=False) if parsed.version == 6 else parsed)
    return salted_hmac("network", address, str(settings.NETWORK_KEY)).hexdigest()[:20]
