"""Rate limits, counted in the database so that they hold across processes and without Redis."""

import ipaddress
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_SPEND = """
    INSERT INTO recommender_throttle (key, until, used) VALUES (%s, %s, 1)
    ON CONFLICT (key) DO UPDATE SET until = excluded.until,
        used = CASE WHEN recommender_throttle.until = excluded.until THEN recommender_throttle.used + 1 ELSE 1 END
    RETURNING used
"""
_REFUND = "UPDATE recommender_throttle SET used = used - 1 WHERE key = %s AND used > 0"


class TooFast(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int
    refusal: "StrOrPromise"

    def spend(self, who: object) -> None:
        if not settings.RATE_LIMITS:
            return
        now = int(time.time())
        until = (now // self.seconds + 1) * self.seconds
        with connection.cursor() as cursor:
            cursor.execute(_SPEND, [f"{self.name}:{who}", until])
            (used,) = cursor.fetchone()
        if used > self.most:
            raise TooFast(str(self.refusal), until - now)

    def refund(self, who: object) -> None:
        with connection.cursor() as cursor:
            cursor.execute(_REFUND, [f"{self.name}:{who}"])


ANSWERS = Limit("answers", 300, 60, _("That is more than 300 ratings in a minute. Please wait a moment."))
# Several school classes can share one address.
NEW_VISITORS = Limit(
    "visitors",
    300,
    600,
    _("Too many new visitors have come from your network. Please try again in a few minutes."),
)


def network_of(address: str) -> str:
    """Names a client's network without storing its address. One IPv6 customer holds a whole /64."""
    with suppress(ValueError):  # Any other address stands for itself.
        parsed = ipaddress.IPv6Address(address)
        address = str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return salted_hmac("network", address).hexdigest()[:20]
