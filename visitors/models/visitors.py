from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Visitor(models.Model):
    account = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False, related_name="visitor"
    )
    # The `user` of an imported ratings file.
    ref = models.CharField(_("reference"), max_length=255, blank=True, editable=False)
    simulated = models.BooleanField(_("simulated"), default=False, editable=False)
    excluded = models.BooleanField(
        _("excluded from the model"),
        default=False,
        help_text=_("Their ratings still order their own corridors, but nobody else's."),
    )
    created_at = models.DateTimeField(_("first seen"), default=timezone.now, editable=False)
    active_at = models.DateTimeField(_("last rated"), default=timezone.now, editable=False, db_index=True)
    seen_at = models.DateField(_("last seen"), default=timezone.localdate, editable=False)

    # Counts their ratings, withdrawals and skips, so that a walk can name the moment it began.
    revision = models.PositiveIntegerField(default=0, editable=False)
    # The model at their last answer, which holds the next training painting still.
    model_version = models.CharField(max_length=16, blank=True, editable=False)
    # The first revision of their present training batch.
    training_from = models.PositiveIntegerField(default=0, editable=False)
    # No answer of theirs has a higher order. See `AnswerOrder`.
    last_order = models.BigIntegerField(default=0, db_default=0, editable=False)

    class Meta:
        verbose_name = _("visitor")
        constraints = [models.UniqueConstraint(fields=["ref"], condition=~models.Q(ref=""), name="one_visitor_per_ref")]

    def __str__(self) -> str:
        return self.ref or _("Visitor %(number)s") % {"number": self.pk}

    def batch_ratings(self) -> "models.QuerySet[Rating]":
        """Those first given, anywhere, since their present training batch began."""
        return self.ratings.filter(first_revision__gte=self.training_from)

    def batch_skips(self) -> "models.QuerySet[Skip]":
        return self.skips.filter(revision__gte=self.training_from)


class VisitorToken(models.Model):
    """One device's or program's key to a visitor. Only its hash is stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="tokens")
    # Its holder gave the account's password. Any other token reaches the ratings alone.
    signed_in = models.BooleanField(default=False)
    # It came by a ticket, so the visitor may be someone else, whose gallery it cannot take for an account.
    by_ticket = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return str(self.visitor)


class EndedToken(models.Model):
    """A token that a browser has given up, so that a request still on its way makes no new visitor of it."""

    digest = models.CharField(max_length=64, primary_key=True)
    ended_on = models.DateField(default=timezone.localdate, db_index=True)

    def __str__(self) -> str:
        return str(self.ended_on)


class Rating(models.Model):
    class Value(models.IntegerChoices):
        TERRIBLE = 1, _("Terrible")
        BAD = 2, _("Bad")
        NEUTRAL = 3, _("Neutral")
        GOOD = 4, _("Good")
        EXCELLENT = 5, _("Excellent")

    # Stands in `corridor` for a rating given in training.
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

    class Meta:
        verbose_name = _("rating")
        indexes = [models.Index(fields=["painting", "value"])]
        constraints = [
            models.UniqueConstraint(fields=["visitor", "painting"], name="one_rating_per_painting"),
            models.CheckConstraint(condition=models.Q(value__range=(1, 5)), name="rating_on_the_scale"),
        ]

    def __str__(self) -> str:
        return self.get_value_display()


class PastRating(models.Model):
    """A changed or withdrawn rating, kept while a walk that began with it may go on."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="past_ratings")
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+")
    value = models.PositiveSmallIntegerField()
    revision = models.PositiveIntegerField()
    until_revision = models.PositiveIntegerField()
    ended_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.value)


class Skip(models.Model):
    """A training painting that the visitor passed over."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="skips", db_index=False)
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "painting"], name="one_skip_per_painting")]

    def __str__(self) -> str:
        return str(self.painting)


class AnswerOrder(models.Model):
    """The order of a visitor's last rating, withdrawal, skip or undo of a painting. Only a higher one replaces it.

    An order is the moment at which the answer was given, in milliseconds since 1970 by the museum's clock.
    """

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="answer_orders", db_index=False)
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+")
    last_order = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "painting"], name="one_order_per_painting")]

    def __str__(self) -> str:
        return str(self.last_order)


class Throttle(models.Model):
    """How often something happened in one stretch of time."""

    key = models.CharField(max_length=100, primary_key=True)
    until = models.BigIntegerField()
    used = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.key
