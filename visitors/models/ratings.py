from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from visitors.models.visitors import Visitor


class RatingQuerySet(models.QuerySet["Rating"]):
    def counted(self) -> Self:
        """Those by visitors who count. See `VisitorQuerySet.counted`."""
        return self.not_by(Visitor.objects.uncounted())

    def not_by(self, visitors: models.QuerySet[Visitor]) -> Self:
        # Not `visitor__in`: PostgreSQL goes through a long NOT IN list afresh for every row.
        return self.exclude(Exists(visitors.filter(pk=OuterRef("visitor"))))


class Rating(models.Model):
    class Value(models.IntegerChoices):
        TERRIBLE = 1, _("Terrible")
        BAD = 2, _("Bad")
        NEUTRAL = 3, _("Neutral")
        GOOD = 4, _("Good")
        EXCELLENT = 5, _("Excellent")

    EXTREMES = (Value.TERRIBLE, Value.EXCELLENT)
    # The `corridor` of a rating given in training.
    TRAINING = "training"

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="ratings", db_index=False)
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="ratings", db_index=False)
    value = models.PositiveSmallIntegerField(_("rating"), choices=Value)
    rated_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    corridor = models.CharField(_("corridor"), max_length=120, blank=True)
    # What the museum expected before the visitor first rated it. Imported ratings have none.
    predicted = models.FloatField(_("predicted"), null=True)
    # It was met well behind the front of its corridor, so its place there recommended nothing.
    far_back = models.BooleanField(default=False, db_default=False)
    # The visitor's revision when it was last changed, and when it was first given.
    revision = models.PositiveIntegerField(default=0)
    first_revision = models.PositiveIntegerField(default=0, db_default=0)

    objects = RatingQuerySet.as_manager()

    class Meta:
        db_table = "recommender_rating"
        verbose_name = _("rating")
        indexes = [models.Index(fields=["painting", "value"])]
        constraints = [
            models.UniqueConstraint(fields=["visitor", "painting"], name="one_rating_per_painting"),
            models.CheckConstraint(condition=models.Q(value__range=(1, 5)), name="rating_on_the_scale"),
        ]


class PastRating(models.Model):
    """A changed or withdrawn rating, kept while a walk that began with it may go on."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="past_ratings")
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+")
    value = models.PositiveSmallIntegerField()
    # It held from the visitor's `revision` up to, but not including, `until_revision`.
    revision = models.PositiveIntegerField()
    until_revision = models.PositiveIntegerField()
    ended_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "recommender_pastrating"


class Skip(models.Model):
    """A training painting that the visitor passed over."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="skips", db_index=False)
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()

    class Meta:
        db_table = "recommender_skip"
        constraints = [models.UniqueConstraint(fields=["visitor", "painting"], name="one_skip_per_painting")]


class AnswerOrder(models.Model):
    """The order of a visitor's last rating, withdrawal, skip or undo of a painting. Only a higher one replaces it.

    An order is the moment at which the answer was given, in milliseconds since 1970 by the museum's clock.
    """

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="answer_orders", db_index=False)
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+")
    last_order = models.BigIntegerField()

    class Meta:
        db_table = "recommender_answerorder"
        constraints = [models.UniqueConstraint(fields=["visitor", "painting"], name="one_order_per_painting")]
