import hashlib
import json
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# Stands for the source of paintings that were added by hand.
NO_SOURCE = "-"
# The values by which a row of a table is recognised as a painting.
LIKENESS = ("imported", "picture__digest", "title", "artist__name", "date")


class Source(models.Model):
    """Where paintings came from. A `ref` is unique within its source only."""

    SAMPLE = "sample"

    key = models.CharField(max_length=255, unique=True)
    name = models.CharField(_("name"), max_length=255)

    class Meta:
        verbose_name = _("source")

    def __str__(self) -> str:
        return self.name


class Import(models.Model):
    """One run of the import pipeline: what was asked for, and what came of it."""

    class State(models.TextChoices):
        PREVIEW = "preview", _("Not started")
        RUNNING = "running", _("Importing")
        DONE = "done", _("Imported")
        STOPPED = "stopped", _("Stopped")
        UNDOING = "undoing", _("Being undone")
        UNDONE = "undone", _("Undone")

    # A command that has been silent for this long was killed.
    SILENCE = timedelta(minutes=5)
    # What a curator can change in a preview.
    CHOICES = (
        *("mapping", "encoding", "label_columns", "object_types"),
        *("publishes_without_image", "target", "restores_deleted"),
    )
    # These can hold megabytes.
    LONG_FIELDS = ("preview", "problems", "unpublished", "unused")

    name = models.CharField(_("name"), max_length=255)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.PREVIEW)
    curator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("curator")
    )
    from_command = models.BooleanField(default=False)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    # A path, an address or a named source; empty for uploads, which are pairs of their name and their stored name.
    location = models.TextField(blank=True)
    uploads = models.JSONField(default=list)
    # About how much work it is to read them, counted in bytes of a CSV file.
    upload_weight = models.PositiveBigIntegerField(default=0)
    search = models.CharField(max_length=255, blank=True)
    limit = models.PositiveIntegerField(null=True)
    mapping = models.JSONField(default=dict)
    # Empty where it is to be detected.
    encoding = models.CharField(max_length=40, blank=True)
    # The columns that are to become label fields, by heading or number, each with the field's name.
    label_columns = models.JSONField(default=dict)
    # None until a curator chooses among those of a mixed table.
    object_types = models.JSONField(null=True)
    publishes_without_image = models.BooleanField(default=False)
    # The key of the source to write to, where the curator chose one.
    target = models.CharField(max_length=255, blank=True)
    restores_deleted = models.BooleanField(default=False)
    # Names the form that asked for it, so that sending that form twice makes one import. Other forms use a `Receipt`,
    # whose transaction would hold SQLite's write lock while the uploads are stored.
    request_key = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 (nulls do not collide)

    # Until it starts: its last dry run, as `museum.importing.previews` describes it.
    preview = models.JSONField(default=dict)

    created = models.PositiveIntegerField(_("new"), default=0)
    updated = models.PositiveIntegerField(_("changed"), default=0)
    unchanged = models.PositiveIntegerField(_("unchanged"), default=0)
    without_image = models.PositiveIntegerField(_("without an image"), default=0)
    total = models.PositiveIntegerField(default=0)
    problems = models.JSONField(default=list)
    unpublished = models.JSONField(default=list)
    # The columns and files that it passes over, each with the fields of an `Unused`.
    unused = models.JSONField(default=list)
    notes = models.JSONField(default=list)
    message = models.TextField(blank=True)
    # The pictures that it took from paintings. They are not swept away while it can be undone.
    replaced_pictures = models.ManyToManyField("Picture", related_name="+")

    class Meta:
        verbose_name = _("import")
        verbose_name_plural = _("imports")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def done(self) -> int:
        return self.created + self.updated + self.unchanged

    def count_changes(self) -> tuple[int, int]:
        """How many paintings it has added, and how many it has changed."""
        return self.changes.filter(created=True).count(), self.changes.filter(created=False).count()

    @property
    def version(self) -> str:
        """Changes with what the import would do, and each time it starts. A form for another is out of date."""
        asked = [*(getattr(self, name) for name in self.CHOICES), self.uploads, self.started_at.timestamp()]
        return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:16]


class ImportedChange(models.Model):
    """What an import did to one painting, so that it can be undone."""

    run = models.ForeignKey(Import, models.CASCADE, related_name="changes", db_index=False)
    painting = models.ForeignKey("Painting", models.CASCADE, related_name="imported_changes")
    created = models.BooleanField()
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    # The picture that it replaced, in changes that were recorded while a painting had only one.
    old_picture = models.ForeignKey("Picture", models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["run", "painting"], name="one_change_per_import")]


class FormerRef(models.Model):
    """A ref whose painting was deleted or given another, so that an older file does not bring it in again."""

    source_key = models.CharField(max_length=255)
    ref = models.CharField(max_length=300)
    painting = models.ForeignKey("Painting", models.SET_NULL, null=True, related_name="+")
    # Where a curator deleted it: the painting's LIKENESS, to recognise its row in the source.
    likeness = models.JSONField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["source_key", "ref"], name="one_former_ref")]


def numbered(ref: str, painting: int) -> str:
    """What an export calls a painting that was added by hand, where several share its ref."""
    return f"{ref}~{painting}"


def export_refs(source_key: str | None, ref: str, painting: int) -> list[tuple[str, str]]:
    """Every source key and ref by which an export may know the painting."""
    if source_key and source_key != NO_SOURCE:
        return [(source_key, ref)]
    return [(NO_SOURCE, numbered(ref, painting)), (NO_SOURCE, ref)]
