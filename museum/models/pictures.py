from django.db import models


class Picture(models.Model):
    """An image file as it was given, and what its renditions look like."""

    digest = models.CharField(max_length=64, unique=True)
    original = models.CharField(max_length=255)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    colour = models.CharField(max_length=7)

    def __str__(self) -> str:
        return self.original
