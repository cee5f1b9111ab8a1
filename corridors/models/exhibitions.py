from django.db import models
from django.utils.translation import gettext_lazy as _


class Exhibition(models.Model):
    class Order(models.TextChoices):
        CURATOR = "curator", _("In the order I set")
        VISITOR = "visitor", _("Sorted for each visitor")

    title = models.CharField(_("title"), max_length=200)
    slug = models.SlugField(_("address"), max_length=100, unique=True)
    wall_text = models.TextField(_("wall text"), blank=True)
    order = models.CharField(_("order"), max_length=10, choices=Order, default=Order.CURATOR)
    published = models.BooleanField(_("published"), default=False)

    class Meta:
        verbose_name = _("exhibition")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/corridors/exhibition-{self.slug}/"


class Exhibit(models.Model):
    exhibition = models.ForeignKey(Exhibition, models.CASCADE, related_name="exhibits")
    painting = models.ForeignKey(
        "museum.Painting", models.CASCADE, related_name="+", verbose_name=_("painting")
    )
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        verbose_name = _("exhibit")
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["exhibition", "painting"], name="exhibited_once")]

    def __str__(self) -> str:
        return str(self.painting)
