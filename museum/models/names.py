import secrets
from collections.abc import Iterable
from typing import Any, ClassVar, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from museum.lifespans import different_people
from museum.models.translations import Translatable
from museum.text import fold, slug_of


class Named(Translatable):
    """An artist, a style or a subject. `key` is its folded name. Its slug outlives a change of name."""

    # The foreign key by which aliases point to it, and the kind of its corridor.
    kind: ClassVar[str]
    # The field by which paintings point to it.
    painting_field: ClassVar[str]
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
        self.slug = self.slug or self.free_slugs([self.name])[0]
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if duplicates := self._duplicates():
            raise ValidationError({"name": _("“%(name)s” exists already.") % {"name": duplicates[0]}})

    @property
    def name_with_dates(self) -> str:
        return ", ".join(filter(None, [self.name, getattr(self, "dates", "")]))

    def is_called(self, name: str) -> bool:
        return fold(name) == self.key or self.aliases.filter(key=fold(name)).exists()

    def _duplicates(self) -> list[Self]:
        return list(type(self)._default_manager.filter(key=fold(self.name)).exclude(pk=self.pk))

    @classmethod
    def free_slugs(cls, names: Iterable[str]) -> list[str]:
        """One for each name, which no row has or had."""
        wanted, rows = [slug_of(name) for name in names], cls._default_manager.order_by()
        taken, slugs = {""}, []
        for field in ("slug", "aliases__slug"):
            taken.update(rows.filter(**{f"{field}__in": wanted}).values_list(field, flat=True))
        for slug in wanted:
            slugs.append(f"{slug}-{secrets.token_hex(3)}".lstrip("-") if slug in taken else slug)
            taken.add(slug)
        return slugs


class Artist(Named):
    kind = painting_field = "artist"
    translated_fields = ("name", "biography")
    proper_names = ("name",)
    # Namesakes share a key, and their dates tell them apart.
    key = models.TextField(editable=False)
    dates = models.CharField(_("dates"), max_length=255, blank=True)
    sort_name = models.CharField(
        _("sort name"),
        max_length=255,
        blank=True,
        help_text=_("As an index would have it: “Gogh, Vincent van”. Left empty, it is guessed from the name."),
    )
    biography = models.TextField(_("biography"), blank=True, help_text=_("A few sentences, for their corridor."))
    link = models.URLField(_("Wikidata or ULAN link"), blank=True)
    # It reads like several makers, and a curator has said to leave it as it is.
    kept_whole = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("artist")
        verbose_name_plural = _("artists")
        ordering = ["key", "pk"]
        constraints = [models.UniqueConstraint(fields=["key", "dates"], name="one_artist_per_name_and_dates")]

    def _duplicates(self) -> list[Self]:
        return [other for other in super()._duplicates() if not different_people(self.dates, other.dates)]


class Style(Named):
    kind = painting_field = "style"
    translated_fields = ("name", "introduction")
    introduction = models.TextField(_("introduction"), blank=True, help_text=_("A few sentences, for its corridor."))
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
        verbose_name_plural = _("styles")
        ordering = ["key"]


class Subject(Named):
    """Something that paintings show. A painting can have several."""

    kind, painting_field = "subject", "subjects"
    translated_fields = ("name",)

    class Meta:
        verbose_name = _("subject")
        verbose_name_plural = _("subjects")
        ordering = ["key"]

    def clean(self) -> None:
        if self.name and not fold(self.name):
            raise ValidationError({"name": _("A subject needs a letter or a digit.")})
        super().clean()


class Alias(models.Model):
    """A name that a curator merged, renamed or deleted. It points to its successor, or to nothing if deleted."""

    key = models.TextField(db_index=True)
    name = models.CharField(max_length=255)
    # The address that it had until it was merged away; empty for a mere spelling.
    slug = models.SlugField(max_length=100, blank=True)

    class Meta:
        abstract = True


class ArtistAlias(Alias):
    artist = models.ForeignKey("Artist", models.CASCADE, null=True, related_name="aliases")
    dates = models.CharField(max_length=255, blank=True)

    class Meta:
        verbose_name_plural = "artist aliases"


class SplitName(models.Model):
    """A joint name that a curator split. An import that meets it takes these makers in its place."""

    key = models.TextField(unique=True)
    # Each one's name, dates, qualifier and role. A name, unlike an id, outlives a merge.
    makers = models.JSONField()

    class Meta:
        default_permissions = ()


class StyleAlias(Alias):
    style = models.ForeignKey("Style", models.CASCADE, null=True, related_name="aliases")

    class Meta:
        verbose_name_plural = "style aliases"


class SubjectAlias(Alias):
    subject = models.ForeignKey("Subject", models.CASCADE, null=True, related_name="aliases")

    class Meta:
        verbose_name_plural = "subject aliases"
