from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from visitors.models.visitors import Visitor


class Network(models.Model):
    """Groups the visitors who came from one address."""

    # The address, hashed with a key that no backup holds. It is cleared once new visitors stop coming.
    digest = models.CharField(max_length=20, unique=True, null=True, blank=True)
    last_arrival = models.DateField(default=timezone.localdate)
    excluded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return _("Network %(number)s") % {"number": self.pk}


class Origin(models.Model):
    """Where a visitor first came from. Imported, simulated and trusted visitors have none."""

    visitor = models.OneToOneField(Visitor, models.CASCADE, primary_key=True, related_name="origin")
    network = models.ForeignKey(Network, models.CASCADE, related_name="origins")

    def __str__(self) -> str:
        return str(self.network)


class Throttle(models.Model):
    """How often something happened in one period."""

    key = models.CharField(max_length=100, primary_key=True)
    until = models.BigIntegerField()
    used = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.key
