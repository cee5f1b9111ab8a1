from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class Page(models.Model):
    """The curator's own wording for the About, privacy or legal page."""

    class Kind(models.TextChoices):
        ABOUT = "about", _("About")
        PRIVACY = "privacy", _("Privacy")
        LEGAL = "legal", _("Legal notice")

    kind = models.CharField(_("page"), max_length=10, choices=Kind, unique=True)
    text = models.TextField(_("text"))

    class Meta:
        verbose_name = _("page")

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse(self.kind)
