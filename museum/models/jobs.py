from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class JobQuerySet(models.QuerySet["Job"]):
    def open(self) -> Self:
        return self.filter(state__in=Job.OPEN)

    def finished(self) -> Self:
        """Done or failed, the latest first."""
        return self.exclude(finished_at=None).order_by("-finished_at", "-pk")


class Job(models.Model):
    """A piece of background work. These rows, not a broker, say what needs doing."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        RETRYING = "retrying", _("Will try again")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    OPEN = (State.QUEUED, State.RUNNING, State.RETRYING)

    kind = models.CharField(_("kind"), max_length=30)
    argument = models.CharField(max_length=100, blank=True)
    # The code of the language that its message is written in: that of the curator who asked. Empty for the main one.
    language = models.CharField(max_length=8, blank=True, default="", db_default="")
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    # When a worker may take it: a waiting job's start, a running job's lease.
    available_at = models.DateTimeField(default=timezone.now)
    # New each time a worker takes it, so that one which has lost its lease can change nothing.
    claim = models.CharField(max_length=16, db_default="")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    message = models.TextField(_("message"), blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")
        indexes = [models.Index(fields=["kind", "finished_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "argument"], condition=models.Q(state="queued"), name="one_waiting_job"
            ),
            models.UniqueConstraint(
                fields=["kind", "argument"],
                condition=models.Q(state__in=["running", "retrying"]),
                name="one_started_job",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.argument}".strip()
