"""Artists. What they share with styles and subjects is in names.py."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, F, Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from museum.admin.base import Context
from museum.admin.names import NamedAdmin
from museum.admin.resubmission import once
from museum.admin.rich_text import RichTextInput
from museum.admin.splitting import split_names
from museum.authorities import authority_link
from museum.joint_names import joint_names
from museum.models import Artist, FurtherMaker


class ArtistForm(forms.ModelForm):  # type: ignore[type-arg]
    link = forms.CharField(
        label=_("Wikidata or ULAN link"),
        required=False,
        max_length=1000,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text=_("The address of their record, or just its number: Q5598 or 500011051."),
    )

    class Meta:
        widgets = {"biography": RichTextInput}

    def clean_link(self) -> str:
        typed: str = self.cleaned_data["link"]
        if not typed or typed == self.instance.link:
            return typed
        if not (link := authority_link(typed)):
            raise forms.ValidationError(_("This is not the address or the number of a Wikidata or ULAN record."))
        return link


@admin.register(Artist)
class ArtistAdmin(NamedAdmin):
    form = ArtistForm
    change_list_template = "admin/museum/artists.html"
    lede = _("Each artist has a corridor. If one appears under two spellings, tick both and merge them.")
    when_empty = _("Artists appear here as paintings are added.")
    list_display = ["name_and_picture", "dates", "paintings_link"]
    actions = ["merge", "split", "delete_selected"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(once(partial(split_names, self)))
        return [path("split/", view, name="museum_artist_split"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        offered = request.method == "GET" and self.has_split_permission(request)
        return super().changelist_view(request, {"joint_names": offered and joint_names().count()})

    def count_paintings(self, rows: Sequence[Any]) -> list[Any]:
        """A painting counts once for an artist, however often it names them."""
        further = FurtherMaker.objects.filter(artist__in=rows).exclude(painting__artist=F("artist"))
        groups = further.values_list("artist").annotate(Count("painting", distinct=True), Min("painting__picture"))
        return [*super().count_paintings(rows), *groups]

    def has_split_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["museum.add_artist", "museum.delete_artist", "museum.change_painting"])

    @admin.action(description=_("Split…"), permissions=["split"])
    def split(self, request: HttpRequest, selected: QuerySet[Artist]) -> HttpResponse:
        chosen = list(selected.values_list("pk", flat=True)[: self.list_per_page])
        return redirect(reverse("admin:museum_artist_split", query={"id": chosen}))
