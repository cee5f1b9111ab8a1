from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Picture(models.Model):
    """An image file as it was given, and what its renditions look like."""

    digest = models.CharField(max_length=64, unique=True)
    original = models.CharField(max_length=255)
    # In pixels, once turned upright.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    colour = models.CharField(max_length=7)
    fingerprint = models.BinaryField(default=b"")
    # When it was last given to the museum. A recent picture is kept even if nothing refers to it yet.
    stored_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.original


class FurtherImage(models.Model):
    """An image of a painting besides the one that leads: its verso, a detail, a panel."""

    painting = models.ForeignKey("Painting", models.CASCADE, related_name="further_images")
    picture = models.ForeignKey(Picture, models.PROTECT, related_name="further_images")
    caption = models.CharField(_("caption"), max_length=255, blank=True)
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = _("further image")
        ordering = ["position", "pk"]
        default_permissions = ()


class Pyramid(models.Model):
    """Says that a picture's zoom tiles have been cut for one public size."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="pyramids", db_index=False)
    size = models.PositiveIntegerField()
    # Set when the original could not be read, so that no tiles were cut.
    failed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "size"], name="one_pyramid_per_size")]


class DeletedPicture(models.Model):
    """The record that a picture was deleted. Without one, no original is ever removed from storage."""

    digest = models.CharField(max_length=64, unique=True)
    original = models.CharField(max_length=255)
    deleted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
