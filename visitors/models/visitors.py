from datetime import timedelta
from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import models, transaction
from django.db.models import Exists, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from museum.jobs import enqueue
from museum.models import Painting

if TYPE_CHECKING:
    from visitors.models.ratings import Rating, Skip


def only_the_sample() -> bool:
    """Whether the sample hangs, and nothing else."""
    return _sample_if_alone().exists()


def _sample_if_alone() -> models.QuerySet[Painting]:
    hung = Painting.objects.hung()
    return hung.sample().exclude(Exists(hung.real()))


def _excluded() -> Q:
    return Q(excluded=True) | Q(pk__in=Visitor.objects.of_excluded_networks())


def _uncounted() -> Q:
    return _excluded() | Q(~Exists(_sample_if_alone()), simulated=True)


class VisitorQuerySet(models.QuerySet["Visitor"]):
    def counted(self) -> Self:
        """Those whose ratings shape the model and the curator's figures.

        Excluded visitors never do. Simulated ones do while only the sample hangs.
        """
        return self.exclude(_uncounted())

    def uncounted(self) -> Self:
        return self.filter(_uncounted())

    def excluded(self) -> Self:
        """Those whom a curator has excluded, singly or with their network."""
        return self.filter(_excluded())

    def of_excluded_networks(self) -> Self:
        return self.filter(membership__network__excluded=True)

    def imported(self) -> Self:
        return self.filter(simulated=False).exclude(ref="")

    def in_person(self) -> Self:
        """Those who came to the site: neither imported nor simulated."""
        return self.filter(simulated=False, ref="")

    def idle(self) -> Self:
        """Those without an account who have stayed away too long."""
        cutoff = timezone.localdate() - timedelta(days=settings.VISITOR_IDLE_DAYS)
        return self.in_person().filter(account=None, seen_at__lt=cutoff)

    def lock(self) -> None:
        """Wait for the answers that they are giving, and make further ones wait until this transaction ends."""
        list(self.order_by("pk").select_for_update().values_list("pk"))

    @transaction.atomic
    def erase(self) -> int:
        """Delete them with all they gave, and refit the model without them. Returns how many they were."""
        self.lock()
        _total, by_model = self.delete()
        if erased := by_model.get("visitors.Visitor", 0):
            enqueue("refit", delay=5)
        return erased

    # As with `delete`, the manager does not offer it.
    erase.queryset_only = True  # type: ignore[attr-defined]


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
    # When they first came on that day, and on the last day before it. Both are empty on their first day.
    visit_began = models.DateTimeField(null=True, editable=False)
    last_visit_began = models.DateTimeField(null=True, editable=False)

    # Rises with each answer. A walk names the revision at which it began.
    revision = models.PositiveIntegerField(default=0, editable=False)
    # The revision at which their picks or wish last changed. While it is 0, no page looks for any.
    hints_revision = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # The model at their last answer. Training goes on with it, so that a refit does not swap the next painting.
    model_version = models.CharField(max_length=16, blank=True, editable=False)
    # The first revision of their present training batch.
    training_from = models.PositiveIntegerField(default=0, editable=False)
    # No answer of theirs has a higher order. See `AnswerOrder`.
    last_order = models.BigIntegerField(default=0, db_default=0, editable=False)

    objects = VisitorQuerySet.as_manager()

    class Meta:
        db_table = "recommender_visitor"
        verbose_name = _("visitor")
        verbose_name_plural = _("visitors")
        constraints = [models.UniqueConstraint(fields=["ref"], condition=~Q(ref=""), name="one_visitor_per_ref")]

    def __str__(self) -> str:
        return self.ref or _("Visitor %(number)s") % {"number": self.pk}

    def note_return(self) -> None:
        """For their first request of a day. Of several that come together, one counts."""
        today = timezone.localdate()
        Visitor.objects.filter(pk=self.pk, seen_at__lt=today).update(
            seen_at=today, visit_began=timezone.now(), last_visit_began=Coalesce("visit_began", "created_at")
        )
        self.refresh_from_db(fields=["last_visit_began"])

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

    class Meta:
        db_table = "recommender_visitortoken"


class EndedToken(models.Model):
    """A token that a browser has given up, so that a request still on its way makes no new visitor of it."""

    digest = models.CharField(max_length=64, primary_key=True)
    ended_on = models.DateField(default=timezone.localdate, db_index=True)

    class Meta:
        db_table = "recommender_endedtoken"


class FavouritesLink(models.Model):
    """The public address of a visitor's favourites. It opens nothing else, so it is stored as it is."""

    visitor = models.OneToOneField(Visitor, models.CASCADE, related_name="favourites_link")
    key = models.CharField(max_length=32, unique=True)

    class Meta:
        db_table = "corridors_favouriteslink"

    def get_absolute_url(self) -> str:
        return reverse("favourites", args=[self.key])


class Ticket(models.Model):
    """A private link that gives another device this visitor's ratings. Only its hash is stored."""

    visitor = models.OneToOneField(Visitor, models.CASCADE, related_name="ticket")
    digest = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "corridors_ticket"

    @property
    def number(self) -> str:
        """Tells it from the visitor's earlier and later tickets."""
        return str(self.issued_at.timestamp())
