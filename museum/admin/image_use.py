"""Choosing what the museum may do with images: on a painting's form, and for many paintings at once."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from museum.admin.display import painting_url
from museum.images import BROWSER_CACHE_SECONDS
from museum.models import FurtherImage, ImageUse, Painting

PAINTINGS_NAMED = 10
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


def warn_of_withheld_pictures(request: HttpRequest) -> None:
    """Withholding a painting's images does not take the same files from other paintings."""
    withheld = Painting.objects.filter(image_use=ImageUse.WITHHELD)
    further = FurtherImage.objects.filter(painting__in=withheld)
    is_withheld = Q(picture__in=withheld.values("picture")) | Q(picture__in=further.values("picture"))
    showing = is_withheld | Q(pk__in=FurtherImage.objects.filter(is_withheld).values("painting"))
    if others := Painting.objects.hung().filter(showing).order_by("pk")[:PAINTINGS_NAMED]:
        links = format_html_join(", ", '<a href="{}">{}</a>', ((painting_url(each.pk), each) for each in others))
        notice = _("Visitors still see a withheld image, since other paintings have the same file:")
        messages.warning(request, format_html("{} {}", notice, links))
