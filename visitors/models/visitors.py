from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from visitors.models.ratings import Rating, Skip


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
