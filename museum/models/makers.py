"""Who made a painting. Most have one maker, so the first is stored in the painting's own row."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from museum.models.names import Artist
from museum.qualifiers import attribution

LONGEST_ROLE = 100


def qualifier_field() -> "models.CharField[Any, Any]":
    help_text = _("Such as workshop of, after or attributed to.")
    return models.CharField(_("qualifier"), max_length=LONGEST_ROLE, blank=True, help_text=help_text)


def role_field() -> "models.CharField[Any, Any]":
    return models.CharField(_("role"), max_length=LONGEST_ROLE, blank=True, help_text=_("Such as figures or frame."))


class Maker(NamedTuple):
    artist: Artist
    qualifier: str
    role: str

    def __str__(self) -> str:
        return attribution(self.artist.name, self.qualifier)


def byline(makers: Iterable[object]) -> str:
    """The label's text for these makers."""
    return "; ".join(map(str, makers))


class FurtherMaker(models.Model):
    """A maker after the first. A painting with no `artist` has none."""

    painting = models.ForeignKey("Painting", models.CASCADE, related_name="further_makers")
    artist = models.ForeignKey(Artist, models.CASCADE, related_name="further_works", verbose_name=_("artist"))
    qualifier = qualifier_field()
    role = role_field()
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = _("further maker")
        ordering = ["position", "pk"]
        default_permissions = ()
