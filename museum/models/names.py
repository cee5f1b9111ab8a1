import secrets
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from museum.lifespans import different_people
from museum.text import fold, slug_of


class Named(models.Model):
    """Something paintings are filed under. Its slug outlives a change of name."""

    aliases: Any
    paintings: Any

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
        if namesake := next(iter(self._namesakes()), None):
            raise ValidationError({"name": _("“%(name)s” exists already.") % {"name": namesake}})

    def is_called(self, name: str) -> bool:
        return fold(name) == self.key or self.aliases.filter(key=fold(name)).exists()

    def _namesakes(self) -> list[Self]:
        return list(type(self)._default_manager.filter(key=fold(self.name)).exclude(pk=self.pk))

    def _free_slug(self) -> str:
        slug = slug_of(self.name)
        rows: Any = type(self)._default_manager
        if slug and not (rows.filter(slug=slug).exists() or rows.filter(aliases__slug=slug).exists()):
            return slug
        return f"{slug}-{secrets.token_hex(3)}".lstrip("-")


class Artist(Named):
    # Namesakes share a key, and their dates tell them apart.
    key = models.TextField(editable=False)
    dates = models.CharField(_("dates"), max_length=255, blank=True)

    class Meta:
        verbose_name = _("artist")
        ordering = ["key", "pk"]
        constraints = [models.UniqueConstraint(fields=["key", "dates"], name="one_artist_per_name_and_dates")]

    def _namesakes(self) -> list[Self]:
        return [other for other in super()._namesakes() if not different_people(self.dates, other.dates)]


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
