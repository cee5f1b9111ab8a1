"""Accepting the styles that the recommender suggests."""

from collections import defaultdict
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from museum import bulk_edits
from museum.admin.base import FixedRowsAdmin
from museum.admin.display import painting_label, painting_url
from museum.changes import changing_collection
from museum.models import Painting
from recommender.models import StyleSuggestion
from recommender.pictures.style_suggestions import LEAST_CONFIDENCE


def open_suggestions() -> QuerySet[StyleSuggestion]:
    return StyleSuggestion.objects.filter(
        painting__style=None, painting__style_removed=False, confidence__gte=LEAST_CONFIDENCE
    )


@admin.register(StyleSuggestion)
class StyleSuggestionAdmin(FixedRowsAdmin):
    lede = _(
        "Paintings with no style, and the style that each most resembles. Visitors see a suggestion only once you "
        "accept it."
    )
    when_empty = _(
        "Nothing to suggest. Suggestions appear when a painting with no style clearly resembles some that have one."
    )
    list_display = ["work", "suggested", "confidence_percent"]
    list_display_links = None
    list_select_related = ["style", "painting__picture", "painting__artist"]
    list_filter = ["style"]
    fields = ["work", "suggested", "confidence_percent"]
    ordering = ["-confidence"]
    actions = ["accept"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[StyleSuggestion]:
        return open_suggestions().prefetch_related("painting__further_makers__artist")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_accept_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("museum.change_painting")

    @admin.display(description=_("painting"))
    def work(self, suggestion: StyleSuggestion) -> str:
        return format_html(
            '<a href="{}">{}</a>', painting_url(suggestion.painting_id), painting_label(suggestion.painting)
        )

    @admin.display(description=_("suggested style"), ordering="style__key")
    def suggested(self, suggestion: StyleSuggestion) -> str:
        return suggestion.style.name

    @admin.display(description=_("confidence"), ordering="confidence")
    def confidence_percent(self, suggestion: StyleSuggestion) -> str:
        return f"{suggestion.confidence:.0%}"

    @admin.action(description=_("Accept"), permissions=["accept"])
    def accept(self, request: HttpRequest, suggestions: QuerySet[StyleSuggestion]) -> None:
        by_style = defaultdict(list)
        for painting, style in suggestions.values_list("painting", "style"):
            by_style[style].append(painting)
        count = 0
        with changing_collection():
            for style, paintings in by_style.items():
                count += len(bulk_edits.set_style(Painting.objects.filter(pk__in=paintings, style=None), style))
        if count:
            messages.success(request, ngettext("Accepted %d suggestion.", "Accepted %d suggestions.", count) % count)
        if (missed := len(request.POST.getlist(ACTION_CHECKBOX_NAME)) - count) > 0:
            message = ngettext(
                "%d suggestion had changed since you opened the list, and was left alone.",
                "%d suggestions had changed since you opened the list, and were left alone.",
                missed,
            )
            messages.warning(request, message % missed)
