"""Choosing what the museum may do with images: on a painting's form, and for many paintings at once."""

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from museum.images import BROWSER_CACHE_SECONDS
from museum.models import ImageUse

EFFECTS = {
    ImageUse.OPEN: _("Full size, with zoom. Social networks and IIIF viewers can show it too."),
    ImageUse.SITE_ONLY: _("Full size, with zoom, and the notice beside it. No social preview and no IIIF."),
    ImageUse.RESTRICTED: _("Small, with the notice beside it. No zoom, no social preview and no IIIF."),
    ImageUse.WITHHELD: _("Visitors see the label and no image. The work hangs in no corridor."),
}


class ImageUseField(forms.ChoiceField):
    widget = forms.RadioSelect

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Image use"), choices=ImageUse.choices, **kwargs)
        self.widget.choices = _explained  # type: ignore[assignment]


def _explained() -> list[tuple[str, str]]:
    return [(use.value, format_html("<span>{}<small>{}</small></span>", use.label, EFFECTS[use])) for use in ImageUse]


class ImageUseChoice(forms.Form):
    image_use = ImageUseField()


def browsers_keep_copies() -> str:
    message = _("A browser that has shown an image may keep its own copy for %d hours.")
    return message % (BROWSER_CACHE_SECONDS // 3600)
