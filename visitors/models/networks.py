from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from visitors.models.visitors import Visitor


class Network(models.Model):
    """Groups the visitors who came from one address."""

    # The address, hashed with a key that no backup holds. It is cleared once new visitors stop coming.
    digest = models.CharField(max_length=20, unique=True, null=True, blank=True)
    # The day of its latest new visitor.
    last_arrival = models.DateField(default=timezone.localdate)
    excluded = models.BooleanField(default=False)

    class Meta:
        db_table = "recommender_network"

    def __str__(self) -> str:
        return _("Network %(number)s") % {"number": self.pk}


class NetworkMemberQuerySet(models.QuerySet["NetworkMember"]):
    def weighed_together(self) -> Self:
        """Those who share one visitor's weight with the rest of their network. With rate limits off, nobody does."""
        return self.all() if settings.RATE_LIMITS else self.none()

    def networks_by_visitor(self) -> dict[int, int]:
        return dict(self.values_list("visitor", "network"))


class NetworkMember(models.Model):
    """A visitor, in the network that they first came from. Imported, simulated and trusted visitors are in none."""

    visitor = models.OneToOneField(Visitor, models.CASCADE, primary_key=True, related_name="membership")
    network = models.ForeignKey(Network, models.CASCADE, related_name="members")

    objects = NetworkMemberQuerySet.as_manager()

    class Meta:
        db_table = "recommender_origin"


class Throttle(models.Model):
    """How much of one rate limit somebody has used in the present period."""

    key = models.CharField(max_length=100, primary_key=True)
    # The end of the period, in seconds since 1970.
    until = models.BigIntegerField()
    used = models.PositiveIntegerField()

    class Meta:
        db_table = "recommender_throttle"
