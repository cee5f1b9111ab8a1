from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class ColourCorridor(models.Model):
    """A cluster of like-coloured paintings. The row, and so its address, outlives re-clustering."""

    suggested_name = models.CharField(_("suggested name"), max_length=80, editable=False)
    given_name = models.CharField(
        _("name"), max_length=80, blank=True, help_text=_("Leave it empty to use the suggested name.")
    )
    swatch = models.CharField(_("swatch"), max_length=7, editable=False)
    centre = models.BinaryField()

    class Meta:
        verbose_name = _("colour corridor")

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.given_name or gettext(self.suggested_name)


class Features(models.Model):
    """What a picture looks like, as packed arrays (see `recommender.pictures.packing`)."""

    picture = models.OneToOneField("museum.Picture", models.CASCADE, primary_key=True, related_name="features")
    colour_corridor = models.ForeignKey(ColourCorridor, models.SET_NULL, null=True, related_name="members")
    colour = models.BinaryField()
    texture = models.BinaryField()
    embedding = models.BinaryField(null=True)

    def __str__(self) -> str:
        return str(self.picture)


class StyleSuggestion(models.Model):
    painting = models.OneToOneField(
        "museum.Painting", models.CASCADE, related_name="style_suggestion", verbose_name=_("painting")
    )
    style = models.ForeignKey("museum.Style", models.CASCADE, related_name="+", verbose_name=_("style"))
    confidence = models.FloatField(_("confidence"))

    class Meta:
        verbose_name = _("style suggestion")

    def __str__(self) -> str:
        return f"{self.painting}: {self.style}"
