"""What a visitor says without rating. None of it reaches the shared model or the curator's figures."""

from typing import Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from visitors.models.visitors import Visitor

H = TypeVar("H", bound="Hint")


class HintQuerySet(models.QuerySet[H]):
    def present(self) -> Self:
        return self.filter(until_revision=None)

    def as_of(self, revision: int) -> Self:
        return self.filter(Q(until_revision=None) | Q(until_revision__gt=revision), revision__lte=revision)


class Hint(models.Model):
    """A row that is replaced is kept while a walk that began with it may go on."""

    given_at = models.DateTimeField(default=timezone.now)
    # As in `AnswerOrder`.
    order = models.BigIntegerField()
    # It holds from the visitor's `revision` up to, but not including, `until_revision`.
    revision = models.PositiveIntegerField()
    until_revision = models.PositiveIntegerField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Pick(Hint):
    """A painting that a visitor was shown in a grid."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="picks")
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="picks")
    # Whether they tapped it. None once they have taken the tap back.
    picked = models.BooleanField(null=True)

    objects = HintQuerySet.as_manager()

    class Meta:
        db_table = "recommender_pick"
        constraints = [
            models.UniqueConstraint(
                fields=["visitor", "painting"], condition=Q(until_revision=None), name="one_present_pick_per_painting"
            )
        ]


class Wish(Hint):
    """What a visitor typed that they love, and the paintings that answer it. With those, a corridor needs no search."""

    LONGEST = 300

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="wishes")
    # Empty once they have taken it back.
    text = models.TextField(blank=True)
    # The things that it names, as `visitors.hints.pack` gives them.
    things = models.JSONField(default=list)
    strengths = models.BinaryField(default=b"")
    # Names the state of the collection that was searched for them.
    searched = models.CharField(max_length=100, blank=True)

    objects = HintQuerySet.as_manager()

    class Meta:
        db_table = "recommender_wish"
        constraints = [
            models.UniqueConstraint(fields=["visitor"], condition=Q(until_revision=None), name="one_present_wish")
        ]
