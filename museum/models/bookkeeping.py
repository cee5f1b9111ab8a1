from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The reply to a curator's request that changed something, for when the same request comes again."""

    # Keyed hashes: of the page that the form was on, and of that with everything that the form sent.
    page = models.CharField(max_length=64, db_index=True)
    request = models.CharField(max_length=64, primary_key=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Where the reply led, or else the page that closes a pop-up.
    location = models.TextField(blank=True)
    content = models.TextField(blank=True)
    # Each is a level and HTML.
    messages = models.JSONField(default=list)


class Report(models.Model):
    """The latest result of a job that is too slow for a page to wait for."""

    kind = models.CharField(max_length=30, unique=True)
    content = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)
