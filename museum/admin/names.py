"""Artists and styles."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from museum import name_edits
from museum.admin.base import CuratorAdmin, confirmed_data
from museum.admin.display import list_url, thumbnail
from museum.models import Artist, Painting, Picture, Style
from museum.search import filter_names

MOST_MERGED = 50


def _paintings(count: int) -> str:
    return ngettext("%d painting", "%d paintings", count) % count


class MergeForm(forms.Form):
    def __init__(self, data: Any, rows: Sequence[Any]) -> None:
        super().__init__(data, label_suffix="")
        self.fields["survivor"] = forms.TypedChoiceField(
            label=_("The name to keep"),
            coerce=int,
            widget=forms.RadioSelect,
            choices=[(row.pk, f"{_with_dates(row)} ({_paintings(row.painting_count)})") for row in rows],
            initial=max(rows, key=lambda row: row.painting_count).pk,
        )


def _with_dates(row: Any) -> str:
    return ", ".join(filter(None, [row.name, getattr(row, "dates", "")]))


class NamedAdmin(CuratorAdmin):
    search_fields = ["key"]
    search_help_text = _("Name")
    actions = ["merge", "delete_selected"]

    @property
    def relation(self) -> str:
        return str(self.opts.model_name)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return filter_names(queryset, search_term), False

    def annotate_page(self, rows: Sequence[Any]) -> None:
        filed = Painting.objects.filter(**{f"{self.relation}__in": rows}).values_list(self.relation)
        found = {pk: (count, picture) for pk, count, picture in filed.annotate(Count("pk"), Min("picture"))}
        pictures = Picture.objects.in_bulk([picture for _count, picture in found.values() if picture])
        for row in rows:
            row.painting_count, picture = found.get(row.pk, (0, None))
            row.picture = pictures.get(picture)

    @admin.display(description=_("name"), ordering="key")
    def named(self, row: Any) -> str:
        return format_html('<span class="work">{}<span>{}</span></span>', thumbnail(row.picture), row.name)

    @admin.display(description=_("paintings"))
    def works(self, row: Any) -> str:
        message = _paintings(row.painting_count)
        return format_html(
            '<a href="{}">{}</a>', list_url(Painting, **{f"{self.relation}__id__exact": row.pk}), message
        )

    def public_url(self, obj: Any) -> str | None:
        return f"/corridors/{self.relation}-{obj.slug}/" if obj.paintings.hung().exists() else None

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        message = _("%(name)s. Paintings that stay in the museum without this name: %(count)d.")
        rows = self.model.objects.filter(pk__in=[row.pk for row in objs]).annotate(count=Count("paintings"))
        lines = [message % vars(row) for row in rows]
        return lines, {str(self.opts.verbose_name_plural): len(lines)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        name_edits.delete([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        name_edits.delete(queryset)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        name_edits.save(obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["other_spellings"] if obj and self.other_spellings(obj) else []

    @admin.display(description=_("also imported as"))
    def other_spellings(self, row: Any) -> str:
        return "; ".join(dict.fromkeys(alias.name for alias in row.aliases.exclude(key=row.key)))

    @admin.action(description=_("Merge…"), permissions=["delete"])
    def merge(self, request: HttpRequest, selected: QuerySet[Any]) -> HttpResponse | None:
        # Locked, so that of two requests that come together the second finds the work done.
        rows = list(selected.order_by("pk").select_for_update()[: MOST_MERGED + 1])
        answered = confirmed_data(request)
        if not 2 <= len(rows) <= MOST_MERGED:
            changed = _("These names have been merged or deleted meanwhile. Nothing more was done.")
            too_few = _("Tick from 2 to %d names to merge.") % MOST_MERGED
            self.message_user(request, changed if answered else too_few, messages.WARNING)
            return None
        self.annotate_page(rows)
        form = MergeForm(answered, rows)
        if not form.is_valid():
            lede = _(
                "Their paintings move to the name that you keep, and so will later imports of the other spellings. "
                "This cannot be undone."
            )
            title = _("Merge %s") % self.opts.verbose_name_plural
            return self.confirmation_page(request, title=title, lede=lede, button=_("Merge"), form=form)
        survivor = next(row for row in rows if row.pk == form.cleaned_data["survivor"])
        self.log_change(request, survivor, _("Merged: %s.") % "; ".join(map(str, rows)))
        name_edits.merge(survivor, rows)
        self.message_user(request, _("Merged into “%s”.") % survivor, messages.SUCCESS)
        return None


@admin.register(Artist)
class ArtistAdmin(NamedAdmin):
    lede = _("Each artist has a corridor. If one appears under two spellings, tick both and merge them.")
    when_empty = _("Artists appear here as paintings are added.")
    list_display = ["named", "dates", "works"]


@admin.register(Style)
class StyleAdmin(NamedAdmin):
    lede = _(
        "Each style has a corridor. If one appears under two names, tick both and merge them. "
        "To give many paintings a style at once, tick them in the list of paintings."
    )
    when_empty = _("Styles appear here as paintings are added.")
    list_display = ["named", "keywords", "works"]
