import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from museum.text import fold, slug_of


class Named(models.Model):
    """Something paintings are filed under. Its slug outlives a change of name."""

    name = models.CharField(_("name"), max_length=255)
    key = models.TextField(unique=True, editable=False)
    slug = models.SlugField(max_length=100, unique=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = fold(self.name)
        self.slug = self.slug or self._free_slug()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        twin = type(self)._default_manager.filter(key=fold(self.name)).exclude(pk=self.pk).first()
        if twin:
            raise ValidationError({"name": _("“%(name)s” exists already.") % {"name": twin}})

    def _free_slug(self) -> str:
        slug = slug_of(self.name)
        if slug and not type(self)._default_manager.filter(slug=slug).exists():
            return slug
        return f"{slug}-{secrets.token_hex(3)}".lstrip("-")


class Artist(Named):
    dates = models.CharField(_("dates"), max_length=255, blank=True)

    class Meta:
        verbose_name = _("artist")
        ordering = ["key"]


class Style(Named):
    keywords = models.TextField(
        _("keywords"),
        blank=True,
        help_text=_(
            "Separated by commas. A painting with no style gets the one whose name and keywords "
            "its description mentions most."
        ),
    )

    class Meta:
        verbose_name = _("style")
        ordering = ["key"]
