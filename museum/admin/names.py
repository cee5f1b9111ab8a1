"""Artists and styles."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from museum import curating
from museum.admin.base import CuratorAdmin, answers, list_url
from museum.admin.painting_filters import words_of
from museum.admin.pictures import thumbnail
from museum.changes import changing_collection
from museum.models import Artist, ArtistAlias, Painting, Picture, Style

MOST_MERGED = 50


def _paintings(count: int) -> str:
    return ngettext("%d painting", "%d paintings", count) % count


class NamedAdmin(CuratorAdmin):
    search_fields = ["key"]
    search_help_text = _("Name")

    @property
    def relation(self) -> str:
        return str(self.opts.model_name)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.filter(*(Q(key__contains=word) for word in words_of(search_term))), False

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
        said = _paintings(row.painting_count)
        return format_html('<a href="{}">{}</a>', list_url(Painting, **{f"{self.relation}__id__exact": row.pk}), said)

    def public_url(self, obj: Any) -> str | None:
        return f"/corridors/{self.relation}-{obj.slug}/" if obj.paintings.hung().exists() else None

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        said = _("%(name)s. Paintings that stay in the museum without this name: %(count)d.")
        rows = self.model.objects.filter(pk__in=[row.pk for row in objs]).annotate(count=Count("paintings"))
        lines = [said % vars(row) for row in rows]
        return lines, {str(self.opts.verbose_name_plural): len(lines)}, set(), []

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        with changing_collection():
            queryset.delete()


class MergeForm(forms.Form):
    def __init__(self, data: Any, artists: Sequence[Any]) -> None:
        super().__init__(data, label_suffix="")
        self.fields["survivor"] = forms.TypedChoiceField(
            label=_("The name to keep"),
            coerce=int,
            widget=forms.RadioSelect,
            choices=[(artist.pk, f"{artist.name} ({_paintings(artist.painting_count)})") for artist in artists],
            initial=max(artists, key=lambda artist: artist.painting_count).pk,
        )


@admin.register(Artist)
class ArtistAdmin(NamedAdmin):
    lede = _("Each artist has a corridor. If one appears under two spellings, tick both and merge them.")
    when_empty = _("Artists appear here as paintings are added.")
    list_display = ["named", "dates", "works"]
    actions = ["merge", "delete_selected"]

    def get_readonly_fields(self, request: HttpRequest, obj: Artist | None = None) -> list[str]:
        return ["other_spellings"] if obj and obj.aliases.exists() else []

    @admin.display(description=_("also imported as"))
    def other_spellings(self, artist: Artist) -> str:
        return "; ".join(alias.name for alias in artist.aliases.all())

    def save_model(self, request: HttpRequest, obj: Artist, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        ArtistAlias.objects.filter(key=obj.key).delete()
        if change:
            curating.remember_spelling(form.initial["name"], obj)

    @admin.action(description=_("Merge…"), permissions=["delete"])
    def merge(self, request: HttpRequest, selected: QuerySet[Artist]) -> HttpResponse | None:
        artists = list(selected[: MOST_MERGED + 1])
        if not 2 <= len(artists) <= MOST_MERGED:
            self.message_user(request, _("Tick from 2 to %d artists to merge.") % MOST_MERGED, messages.WARNING)
            return None
        self.annotate_page(artists)
        form = MergeForm(answers(request), artists)
        if not form.is_valid():
            lede = _(
                "Their paintings move to the name that you keep, and so will later imports of the other spellings. "
                "This cannot be undone."
            )
            return self.ask(request, title=_("Merge artists"), lede=lede, button=_("Merge"), form=form)
        survivor = next(artist for artist in artists if artist.pk == form.cleaned_data["survivor"])
        self.log_change(request, survivor, _("Merged: %s.") % "; ".join(map(str, artists)))
        curating.merge_artists(survivor, artists)
        self.message_user(request, _("Merged into “%s”.") % survivor, messages.SUCCESS)
        return None


@admin.register(Style)
class StyleAdmin(NamedAdmin):
    lede = _("Each style has a corridor. To give many paintings a style at once, tick them in the list of paintings.")
    when_empty = _("Styles appear here as paintings are added.")
    list_display = ["named", "keywords", "works"]
