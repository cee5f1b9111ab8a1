from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from museum.languages import Languages
from museum.look import colours, links
from museum.look.palette import SCHEMES, Colours
from museum.look.scale import LONGEST_WORD, SCALES
from museum.look.stylesheet import Design
from museum.models.museum import Museum
from museum.models.pictures import Picture
from museum.models.translations import OwnTexts

WORD_FIELDS = ("word_1", "word_2", "word_3", "word_4", "word_5")
# In the order of `Colours`.
COLOUR_FIELDS = ("page_colour", "lobby_colour", "accent_colour")
DESIGN_FIELDS = ("scheme", *COLOUR_FIELDS, "plain_walls", "typefaces", "square")


def _colour(name: StrOrPromise) -> "models.CharField[str, str]":
    return models.CharField(name, max_length=7, blank=True, validators=[colours.validate])


def _word(name: StrOrPromise) -> "models.CharField[str, str]":
    return models.CharField(name, max_length=LONGEST_WORD, blank=True)


class Look(OwnTexts):
    """How the museum's pages look: a single row, or none. Whatever is empty is as it comes."""

    translated_fields = ("headline", "menu_links", "footer_links", *WORD_FIELDS)
    standard_fields = translated_fields

    museum = models.OneToOneField(Museum, models.CASCADE, primary_key=True, editable=False)
    # Keys of SCHEMES, PAIRINGS and SCALES. The colours and the words below replace single ones of theirs.
    scheme = models.CharField(max_length=20, blank=True)
    typefaces = models.CharField(max_length=20, blank=True)
    scale = models.CharField(max_length=20, blank=True)

    page_colour = _colour(_("page background"))
    lobby_colour = _colour(_("lobby wall"))
    accent_colour = _colour(_("accent"))
    plain_walls = models.BooleanField(_("paint every corridor to match"), default=False)
    square = models.BooleanField(_("square doorways and buttons"), default=False)

    dark_logo = models.ForeignKey("Picture", models.SET_NULL, null=True, editable=False, related_name="+")
    icon = models.ForeignKey("Picture", models.SET_NULL, null=True, editable=False, related_name="+")
    hide_name = models.BooleanField(_("the logo spells the name, so show it alone"), default=False)

    headline = models.CharField(_("headline"), max_length=100, blank=True)
    # Paintings' ids, in order. Those that do not hang are passed over.
    covers = models.JSONField(default=list, editable=False)
    menu_links = models.TextField(_("menu links"), blank=True, max_length=2000, validators=[links.validate_menu])
    footer_links = models.TextField(_("footer links"), blank=True, max_length=5000, validators=[links.validate_footer])

    word_1 = _word(_("rating 1, the lowest"))
    word_2 = _word(_("rating 2"))
    word_3 = _word(_("rating 3"))
    word_4 = _word(_("rating 4"))
    word_5 = _word(_("rating 5, the highest"))

    class Meta:
        # Translators: the museum's colours, typefaces and logo.
        verbose_name = verbose_name_plural = _("look")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        self.museum.save(update_fields=["logo", "revision"])

    @classmethod
    def of(cls, museum: Museum) -> "Look":
        """It takes no query after `Museum.load`."""
        return getattr(museum, "look", None) or cls(museum=museum)

    @classmethod
    def load(cls) -> "Look":
        """With a row, so that an editor has one to lock."""
        museum = Museum.load()
        if not hasattr(museum, "look"):
            Look.objects.bulk_create([Look(museum=museum)], ignore_conflicts=True)
        return museum.look

    @property
    def logo(self) -> Picture | None:
        """For light backgrounds. The museum's own row holds it."""
        return self.museum.logo

    @logo.setter
    def logo(self, picture: Picture | None) -> None:
        self.museum.logo = picture

    @property
    def design(self) -> Design:
        ready = zip(COLOUR_FIELDS, SCHEMES[self.scheme][1], strict=True)
        chosen = Colours(*(getattr(self, field) or colour for field, colour in ready))
        return Design(chosen, self.plain_walls, self.square, self.typefaces)

    def words(self, languages: Languages) -> list[str]:
        """Those of the scale, in the active language."""
        ready = zip(WORD_FIELDS, SCALES[self.scale], strict=True)
        return [self.shown_text(field, languages) or str(word) for field, word in ready]
