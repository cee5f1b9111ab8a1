import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from museum.text import fold, slug_of


def new_ref() -> str:
    return secrets.token_hex(6)


class PaintingQuerySet(models.QuerySet["Painting"]):
    def hung(self) -> "PaintingQuerySet":
        return self.filter(status=Painting.Status.HUNG)

    def labelled(self) -> "PaintingQuerySet":
        """With everything that a label shows, in one query."""
        return self.select_related("artist", "style", "picture").defer("search_text", "imported")


class Painting(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        HUNG = "hung", _("Published")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    source = models.ForeignKey("Source", models.PROTECT, null=True, editable=False, related_name="paintings")
    ref = models.CharField(_("reference"), max_length=255, default=new_ref, db_index=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT, db_index=True)
    picture = models.ForeignKey("Picture", models.PROTECT, null=True, editable=False, related_name="paintings")

    title = models.TextField(_("title"))
    artist = models.ForeignKey(
        "Artist", models.SET_NULL, null=True, blank=True, related_name="paintings", verbose_name=_("artist")
    )
    style = models.ForeignKey(
        "Style", models.SET_NULL, null=True, blank=True, related_name="paintings", verbose_name=_("style")
    )
    style_inferred = models.BooleanField(_("style inferred"), default=False, editable=False)
    date = models.TextField(_("date"), blank=True, help_text=_("As the label should read: “c. 1660–61”."))
    year_from = models.SmallIntegerField(_("earliest year"), null=True, blank=True)
    year_to = models.SmallIntegerField(_("latest year"), null=True, blank=True)
    genre = models.TextField(_("genre"), blank=True)
    medium = models.TextField(_("medium"), blank=True)
    dimensions = models.TextField(_("dimensions"), blank=True)
    height_cm = models.FloatField(_("height in cm"), null=True, blank=True)
    width_cm = models.FloatField(_("width in cm"), null=True, blank=True)
    description = models.TextField(_("description"), blank=True)
    alt_text = models.TextField(
        _("alt text"), blank=True, help_text=_("What the painting shows, for people who cannot see it.")
    )
    rights = models.TextField(_("rights"), blank=True)
    credit = models.TextField(_("credit"), blank=True)
    source_url = models.URLField(_("source address"), max_length=2000, blank=True)
    largest_public_size = models.PositiveIntegerField(
        _("largest public size"),
        null=True,
        blank=True,
        validators=[MinValueValidator(200)],
        help_text=_("Pixels on the long side. Leave it empty to use the museum's size."),
    )

    # What the source last said, to tell its corrections from the curator's edits.
    imported = models.JSONField(default=dict, editable=False)
    search_text = models.TextField(editable=False)

    objects = PaintingQuerySet.as_manager()

    class Meta:
        verbose_name = _("painting")
        constraints = [
            models.UniqueConstraint(fields=["source", "ref"], name="one_painting_per_ref"),
            models.CheckConstraint(condition=~models.Q(status="hung", picture=None), name="hung_painting_has_picture"),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.index_text()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/paintings/{self.pk}-{self.slug}/"

    @property
    def slug(self) -> str:
        return slug_of(self.title) or "painting"

    def index_text(self) -> None:
        """Call before a bulk write, which bypasses `save`. The title has the first line to itself."""
        self.search_text = f" {fold(self.title)}\n {fold(f'{self.genre} {self.description}')}"

    def clean(self) -> None:
        if self.year_from is not None and self.year_to is not None and self.year_from > self.year_to:
            raise ValidationError({"year_to": _("The latest year comes before the earliest.")})
