from django.db import models
from django.utils import timezone


class Report(models.Model):
    """The latest result of a job that is too slow for a page to wait for."""

    kind = models.CharField(max_length=30, unique=True)
    content = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.kind
