"""Links and small pieces of markup that the admin's screens share."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from museum.bulk_edits import in_batches
from museum.images import curator_url
from museum.models import Painting, Picture
from museum.models.makers import byline


def admin_page(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> TemplateResponse:
    """Any template, with the admin's header and menu."""
    return TemplateResponse(request, template, admin.site.each_context(request) | context, status=status)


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
    """Thumbnail, title, makers and date. Fetch the painting `with_makers`."""
    return format_html(
        '<span class="work">{}<span><cite>{}</cite><small>{}</small></span></span>',
        thumbnail(painting.picture),
        Truncator(painting.title).chars(120),
        Truncator(", ".join(filter(None, [byline(painting.makers), painting.date]))).chars(120),
    )


def log_paintings(request: HttpRequest, paintings: Sequence[int], message: object) -> None:
    """Put a bulk change in each painting's history."""
    for batch in in_batches(paintings):
        LogEntry.objects.log_actions(str(request.user.pk), batch.only("title"), CHANGE, str(message))


def painting_count(count: int) -> str:
    return ngettext("%d painting", "%d paintings", count) % count


def add_counts_and_pictures(rows: Iterable[Any], groups: Iterable[Any]) -> None:
    """Set each row's `painting_count` and `picture`. A group is a row's id, its count and a picture's id.

    The counts of one row's groups are added up.
    """
    found: dict[int, tuple[int, int | None]] = {}
    for pk, count, picture in groups:
        so_far, first = found.get(pk, (0, None))
        found[pk] = so_far + count, first or picture
    pictures = Picture.objects.in_bulk([picture for _count, picture in found.values() if picture])
    for row in rows:
        row.painting_count, picture = found.get(row.pk, (0, None))
        row.picture = pictures.get(picture)
