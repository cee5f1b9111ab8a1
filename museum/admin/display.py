"""Links and small pieces of markup that the admin's screens share."""

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.images import curator_url
from museum.models import Painting, Picture


def list_url(model: type[Model], **filters: str | int) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist", query=filters)


def painting_url(painting: int) -> str:
    return reverse("admin:museum_painting_change", args=[painting])


def badge(text: object, tone: str = "") -> str:
    """`tone` is "good", "warning" or "bad"."""
    return format_html('<span class="badge {}">{}</span>', tone, text)


def thumbnail(picture: Picture | None) -> str:
    if picture is None:
        return format_html('<span class="thumbnail missing">{}</span>', _("No image"))
    return format_html('<img class="thumbnail" src="{}" alt="" loading="lazy">', curator_url(picture, 200))


def painting_label(painting: Painting) -> str:
    """Thumbnail, title, artist and date."""
    return format_html(
        '<span class="work">{}<span><cite>{}</cite><small>{}</small></span></span>',
        thumbnail(painting.picture),
        Truncator(painting.title).chars(120),
        Truncator(", ".join(str(part) for part in (painting.artist, painting.date) if part)).chars(120),
    )
