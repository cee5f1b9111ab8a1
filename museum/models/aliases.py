from django.db import models


class Alias(models.Model):
    """A name that a curator merged, renamed or deleted. It points to its successor, or to nothing if deleted."""

    key = models.TextField(db_index=True)
    name = models.CharField(max_length=255)
    # The address that it had until it was merged away; empty for a mere spelling.
    slug = models.SlugField(max_length=100, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class ArtistAlias(Alias):
    artist = models.ForeignKey("Artist", models.CASCADE, null=True, related_name="aliases")
    dates = models.CharField(max_length=255, blank=True)

    class Meta:
        verbose_name_plural = "artist aliases"


class StyleAlias(Alias):
    style = models.ForeignKey("Style", models.CASCADE, null=True, related_name="aliases")

    class Meta:
        verbose_name_plural = "style aliases"
