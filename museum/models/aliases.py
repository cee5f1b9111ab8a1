from django.db import models


class ArtistAlias(models.Model):
    """A spelling that a curator merged or renamed away. Imports that use it find the artist it stands for."""

    key = models.TextField(unique=True)
    artist = models.ForeignKey("Artist", models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=255)

    class Meta:
        verbose_name_plural = "artist aliases"

    def __str__(self) -> str:
        return self.name
