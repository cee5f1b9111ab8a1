import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from museum.models.fields import CatalogueEntry, ImageUse
from museum.models.imports import FormerRef, Source, export_refs
from museum.models.makers import FurtherMaker, Maker, qualifier_field, role_field
from museum.text import slug_of

SMALLEST_PUBLIC_SIZE = 200
# The note in `Painting.imported` of the image use that a curator last chose. No source goes looser.
OWN_IMAGE_USE = "own_image_use"


def new_ref() -> str:
    return secrets.token_hex(6)


def is_hung(through: str = "") -> models.Q:
    """`through` leads from another model to the painting: "painting__"."""
    shown = [use for use in ImageUse if use != ImageUse.WITHHELD]
    wanted = {"status": Painting.Status.PUBLISHED, "picture__isnull": False, "image_use__in": shown}
    return models.Q(**{through + lookup: value for lookup, value in wanted.items()})


class PaintingQuerySet(models.QuerySet["Painting"]):
    def published(self) -> "PaintingQuerySet":
        return self.filter(status=Painting.Status.PUBLISHED)

    def hung(self) -> "PaintingQuerySet":
        """Published, with an image that visitors may see. Only these are in corridors, and can be rated."""
        return self.filter(is_hung())

    def sample(self) -> "PaintingQuerySet":
        """The generated studies that hang until the museum has paintings of its own."""
        return self.filter(source__key=Source.SAMPLE)

    def real(self) -> "PaintingQuerySet":
        return self.exclude(source__key=Source.SAMPLE)

    def made_by(self, *artists: int) -> "PaintingQuerySet":
        """By any of these, as the first maker or a further one."""
        further = FurtherMaker.objects.filter(artist__in=artists).values("painting")
        return self.filter(models.Q(artist__in=artists) | models.Q(pk__in=further))

    def with_makers(self) -> "PaintingQuerySet":
        """So that `makers` takes no query for each painting."""
        further = models.Prefetch("further_makers", FurtherMaker.objects.select_related("artist"))
        return self.select_related("artist").prefetch_related(further)

    def labelled(self) -> "PaintingQuerySet":
        """With everything that a label shows, in one query."""
        return self.select_related("artist", "style", "picture").defer("imported")


class Painting(CatalogueEntry):
    """A work in the museum. Its title, artist and other catalogue fields are declared in `fields.py`."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "hung", _("Published")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    class HiddenBecause(models.TextChoices):
        NO_IMAGE = "no image"
        MARKED = "marked"  # Its source says that it is not public.
        RETIRED = "retired"  # Its import was undone, or it is of the sample and real paintings came.

    source = models.ForeignKey("Source", models.PROTECT, null=True, editable=False, related_name="paintings")
    ref = models.CharField(_("reference"), max_length=255, default=new_ref, db_index=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT, db_index=True)
    # Empty where a curator hid it. Only then does no import publish it.
    hidden_because = models.CharField(max_length=10, choices=HiddenBecause, blank=True, editable=False)
    # Set by `announce_change`, however it came to hang.
    first_hung_at = models.DateTimeField(null=True, editable=False)
    # The image that leads. The others are its `further_images`.
    picture = models.ForeignKey("Picture", models.PROTECT, null=True, editable=False, related_name="paintings")
    image_caption = models.CharField(_("caption"), max_length=255, blank=True)
    # Those of `artist`, who is the first maker. The others are its `further_makers`.
    artist_qualifier = qualifier_field()
    artist_role = role_field()
    # Texts by the id of their `LabelField`.
    label_values = models.JSONField(default=dict, editable=False)

    style_inferred = models.BooleanField(_("style inferred"), default=False, editable=False)
    # A curator took its style away, so none is inferred.
    style_removed = models.BooleanField(default=False, editable=False)
    largest_public_size = models.PositiveIntegerField(
        _("largest public size"),
        null=True,
        blank=True,
        validators=[MinValueValidator(SMALLEST_PUBLIC_SIZE)],
        help_text=_("Pixels on the long side. Leave it empty to use the museum's size."),
    )
    kept_out = models.BooleanField(
        _("keep out of training and covers"),
        default=False,
        db_default=False,
        help_text=_("It still hangs in its corridors, and search finds it."),
    )

    # What the source last said, to tell its corrections from the curator's edits.
    imported = models.JSONField(default=dict, editable=False)

    objects = PaintingQuerySet.as_manager()

    class Meta:
        verbose_name = _("painting")
        verbose_name_plural = _("paintings")
        indexes = [models.Index(fields=["status"], condition=models.Q(first_hung_at=None), name="never_hung")]
        constraints = [models.UniqueConstraint(fields=["source", "ref"], name="one_painting_per_ref")]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        """For a curator's edits. Imports and jobs write in bulk."""
        compared = Painting.objects.only("status", "style", "ref", "image_use", "first_hung_at")
        if stored := self.pk and compared.filter(pk=self.pk).first():
            self._note_edits(stored)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("painting", kwargs={"pk": self.pk, "slug": self.slug})

    def _note_edits(self, stored: "Painting") -> None:
        self.first_hung_at = stored.first_hung_at
        if self.status != stored.status or (self.picture_id and self.hidden_because == self.HiddenBecause.NO_IMAGE):
            self.hidden_because = ""
        if self.style_id != stored.style_id:
            self.style_inferred, self.style_removed = False, self.style_id is None
        if self.image_use != stored.image_use:
            self.imported = self.imported | {OWN_IMAGE_USE: self.image_use}
        if self.ref != stored.ref:
            self.remember_ref(stored.ref)

    def remember_ref(self, old: str) -> None:
        """Exports that know it by its old ref still find it."""
        for key, ref in export_refs(self.source.key if self.source else None, old, self.pk):
            FormerRef.objects.update_or_create(source_key=key, ref=ref, defaults={"painting": self})

    @property
    def makers(self) -> list[Maker]:
        """In the label's order. It takes a query, unless `further_makers` were prefetched."""
        if not self.artist:
            return []
        further = [Maker(each.artist, each.qualifier, each.role) for each in self.further_makers.all()]
        return [Maker(self.artist, self.artist_qualifier, self.artist_role), *further]

    @property
    def slug(self) -> str:
        """The same in every language."""
        return slug_of(self.untranslated.title) or "painting"

    def clean(self) -> None:
        if self.year_from is not None and self.year_to is not None and self.year_from > self.year_to:
            raise ValidationError({"year_to": _("The latest year comes before the earliest.")})


# A row for each subject of each painting, with the foreign keys `painting` and `subject`.
PaintingSubject: Any = Painting.subjects.through
