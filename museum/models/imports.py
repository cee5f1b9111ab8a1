from django.db import models
from django.utils.translation import gettext_lazy as _


class Source(models.Model):
    """Where paintings came from. A `ref` is unique within its source only."""

    SAMPLE = "sample"

    key = models.CharField(max_length=255, unique=True)
    name = models.CharField(_("name"), max_length=255)

    class Meta:
        verbose_name = _("source")

    def __str__(self) -> str:
        return self.name
