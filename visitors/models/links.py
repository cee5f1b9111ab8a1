from django.db import models
from django.urls import reverse
from django.utils import timezone

from visitors.models.visitors import Visitor


class FavouritesLink(models.Model):
    """The public address of a visitor's favourites. It opens nothing else, so it is stored as it is."""

    visitor = models.OneToOneField(Visitor, models.CASCADE, related_name="favourites_link")
    key = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return str(self.visitor)

    def get_absolute_url(self) -> str:
        return reverse("favourites", args=[self.key])


class Ticket(models.Model):
    """A private link that gives another device this visitor's ratings. Only its hash is stored."""

    visitor = models.OneToOneField(Visitor, models.CASCADE, related_name="ticket")
    digest = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.visitor)

    @property
    def number(self) -> str:
        """Tells it from the visitor's earlier and later tickets."""
        return str(self.issued_at.timestamp())
