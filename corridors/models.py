from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from museum.changes import renew_revision
from museum.models.translations import OwnTexts
from museum.text import slug_of


class Exhibition(OwnTexts):
    class Order(models.TextChoices):
        CURATOR = "curator", _("In the order I set")
        VISITOR = "visitor", _("Sorted for each visitor")

    translated_fields = ("title", "wall_text")

    title = models.CharField(_("title"), max_length=200)
    slug = models.SlugField(_("address"), max_length=100, unique=True, blank=True)
    wall_text = models.TextField(_("wall text"), blank=True)
    order = models.CharField(_("order"), max_length=10, choices=Order, default=Order.CURATOR)
    published = models.BooleanField(_("published"), default=False)

    class Meta:
        verbose_name = _("exhibition")
        verbose_name_plural = _("exhibitions")

    def __str__(self) -> str:
        return self.title

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        self.slug = self.slug or self._free_slug()
        if former := Exhibition.objects.filter(pk=self.pk).exclude(slug=self.slug).first():
            FormerAddress.objects.get_or_create(slug=former.slug, defaults={"exhibition": self})
        if self.published:
            FormerAddress.objects.filter(slug=self.slug).delete()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("corridor", args=[f"exhibition-{self.slug}"])

    def painting_ids(self) -> list[int]:
        return list(self.exhibits.values_list("painting", flat=True))

    @transaction.atomic
    def hang(self, paintings: Sequence[int]) -> None:
        """Show these paintings and no others, in this order."""
        self.exhibits.exclude(painting__in=paintings).delete()
        Exhibit.objects.bulk_create(
            [Exhibit(exhibition=self, painting_id=pk, position=place) for place, pk in enumerate(paintings)],
            update_conflicts=True,
            unique_fields=["exhibition", "painting"],
            update_fields=["position"],
        )
        renew_revision()

    def _free_slug(self) -> str:
        stem = slug_of(self.title) or "untitled"
        taken = set(Exhibition.objects.filter(slug__startswith=stem).exclude(pk=self.pk).values_list("slug", flat=True))
        taken |= set(FormerAddress.objects.exclude(exhibition=self.pk).values_list("slug", flat=True))
        numbered = (f"{stem}-{number}" for number in count(2))
        return next(slug for slug in chain([stem], numbered) if slug not in taken)


class FormerAddress(models.Model):
    """It redirects to its exhibition, until a curator publishes another at this address."""

    slug = models.SlugField(max_length=100, unique=True)
    exhibition = models.ForeignKey(Exhibition, models.CASCADE, related_name="former_addresses")

    class Meta:
        verbose_name_plural = "former addresses"


class Exhibit(models.Model):
    exhibition = models.ForeignKey(Exhibition, models.CASCADE, related_name="exhibits")
    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+", verbose_name=_("painting"))
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        verbose_name = _("exhibit")
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["exhibition", "painting"], name="exhibited_once")]


class Page(OwnTexts):
    """The curator's own wording for the About, privacy or legal page."""

    class Kind(models.TextChoices):
        ABOUT = "about", _("About")
        PRIVACY = "privacy", _("Privacy")
        LEGAL = "legal", _("Legal notice")

    translated_fields = standard_fields = ("text",)

    kind = models.CharField(_("page"), max_length=10, choices=Kind, unique=True)
    text = models.TextField(_("text"))

    class Meta:
        verbose_name = _("page")
        verbose_name_plural = _("pages")

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse(self.kind)


class ListedSite(models.Model):
    """It may frame the pages under `/embed/`, and its scripts may call the API."""

    # They all go into one header, and proxies refuse long ones.
    MOST = 40

    origin = models.CharField(_("address"), max_length=300, unique=True)

    class Meta:
        verbose_name = _("site")
        verbose_name_plural = _("sites")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.origin


class SearchCount(models.Model):
    """How often a text was searched for on one day."""

    LONGEST = 200

    day = models.DateField()
    text = models.CharField(max_length=LONGEST)
    times = models.PositiveIntegerField(default=0)
    # How many of those times no label matched.
    missed = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name, verbose_name_plural = _("search"), _("searches")
        default_permissions = ["view"]
        constraints = [models.UniqueConstraint(fields=["day", "text"], name="one_count_per_day_and_text")]
