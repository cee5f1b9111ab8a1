"""Exhibitions, and the action that adds paintings to one."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from corridors.admin.exhibit_list import MOST_EXHIBITS, ExhibitsField, render_exhibits, too_many
from corridors.models import Exhibit, Exhibition
from museum.admin.base import CuratorAdmin, confirmed_data, require
from museum.admin.display import add_counts_and_pictures, badge, thumbnail
from museum.admin.guards import lock
from museum.admin.paintings import PaintingAdmin
from museum.admin.rich_text import RichTextInput
from museum.models import Painting
from museum.models.paintings import is_hung
from museum.search.filters import filter_paintings
from museum.text import number_in

FOUND_AT_ONCE = 24


class ExhibitionForm(forms.ModelForm):  # type: ignore[type-arg]
    paintings = ExhibitsField(label=_("Paintings"), required=False)

    class Meta:
        widgets = {"wall_text": RichTextInput}
        help_texts = {
            "wall_text": _("What visitors read at the entrance."),
            "published": _("A published exhibition has a door in the lobby."),
            "slug": _("The end of its web address. Leave it empty to make one from the title. Old links keep working."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["paintings"] = self.instance.painting_ids() if self.instance.pk else []

    def clean(self) -> None:
        super().clean()
        chosen = Painting.objects.hung().filter(pk__in=self.cleaned_data.get("paintings", []))
        if self.cleaned_data.get("published") and "paintings" not in self.errors and not chosen.exists():
            self.add_error("published", _("Add at least one published painting with an image first."))


@admin.register(Exhibition)
class ExhibitionAdmin(CuratorAdmin):
    form = ExhibitionForm
    lede = _("Paintings that you choose, with your own wall text.")
    when_empty = _("No exhibitions yet. Add one here, or tick paintings in their list and choose “Exhibit”.")
    list_display = ["title_and_picture", "size", "order", "status_badge"]
    fields = ["title", "wall_text", "paintings", "order", "published", "slug"]
    radio_fields = {"order": admin.VERTICAL}
    ordering = ["-pk"]

    def get_urls(self) -> list[URLPattern]:
        find = path("find/", self.admin_site.admin_view(self.find), name="corridors_exhibition_find")
        return [find, *super().get_urls()]

    def find(self, request: HttpRequest) -> HttpResponse:
        """Paintings to add, as items of `ExhibitsInput`. If there are more, a header says how to ask for them."""
        require(request.user.has_perm("museum.view_painting"))
        current = Painting.objects.exclude(status=Painting.Status.WITHDRAWN)
        found, _corrected = filter_paintings(current, request.GET.get("q", ""), unfinished=True)
        if before := number_in(request.GET.get("before")):
            found = found.filter(pk__lt=before)
        paintings = list(
            found.prefetch_related("picture", "artist", "further_makers__artist").order_by("-pk")[: FOUND_AT_ONCE + 1]
        )
        response = HttpResponse(render_exhibits(paintings[:FOUND_AT_ONCE]))
        if len(paintings) > FOUND_AT_ONCE:
            response["X-More-Before"] = paintings[FOUND_AT_ONCE - 1].pk
        return response

    def view_on_site(self, obj: Exhibition) -> str | None:
        return obj.get_absolute_url() if obj.published else None

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        form.instance.hang(form.cleaned_data["paintings"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        lines = [_("%s. Its paintings stay in the museum.") % exhibition for exhibition in objs]
        return lines, {self.opts.verbose_name_plural: len(lines)}, set(), []

    def annotate_page(self, rows: Sequence[Any]) -> None:
        shown = Exhibit.objects.filter(is_hung("painting__"), exhibition__in=rows)
        groups = shown.values_list("exhibition").annotate(Count("pk"), Min("painting__picture"))
        add_counts_and_pictures(rows, groups)

    @admin.display(description=_("title"), ordering="title")
    def title_and_picture(self, exhibition: Any) -> str:
        return format_html('<span class="work">{}<cite>{}</cite></span>', thumbnail(exhibition.picture), exhibition)

    @admin.display(description=_("paintings on show"))
    def size(self, exhibition: Any) -> Any:
        return exhibition.painting_count

    @admin.display(description=_("status"), ordering="published")
    def status_badge(self, exhibition: Any) -> str:
        if not exhibition.published:
            return badge(_("Draft"), "warning")
        if not exhibition.painting_count:
            status, note = badge(_("Closed"), "bad"), str(_("None of its paintings is published with an image"))
        else:
            status = badge(pgettext("an exhibition", "Published"), "good")
            note = format_html('<a href="{}">{}</a>', exhibition.get_absolute_url(), _("View on site"))
        return format_html("{}<small>{}</small>", status, note)


class ExhibitionChoice(forms.Form):
    title = forms.CharField(label=_("Title of a new exhibition"), max_length=200, required=False)
    exhibition = forms.ModelChoiceField(
        Exhibition.objects.order_by("-pk"), label=_("Or add them to"), required=False, empty_label="–"
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["title"]) == bool(self.cleaned_data["exhibition"]):
            raise forms.ValidationError(_("Either type a title or choose an exhibition."))


@admin.action(description=_("Exhibit…"), permissions=["exhibit"])
def exhibit(modeladmin: PaintingAdmin, request: HttpRequest, paintings: QuerySet[Painting]) -> HttpResponse | None:
    """An action for the list of paintings."""
    chosen = list(paintings.values_list("pk", flat=True)[: MOST_EXHIBITS + 1])
    if len(chosen) > MOST_EXHIBITS:
        messages.error(request, too_many())
        return None
    form = ExhibitionChoice(confirmed_data(request), label_suffix="")
    if form.is_valid():
        exhibition = form.cleaned_data["exhibition"] or Exhibition.objects.create(title=form.cleaned_data["title"])
        lock(exhibition)
        combined = list(dict.fromkeys([*exhibition.painting_ids(), *chosen]))
        if len(combined) <= MOST_EXHIBITS:
            exhibition.hang(combined)
            messages.success(request, _("The paintings are in. Now put them in order."))
            return redirect("admin:corridors_exhibition_change", exhibition.pk)
        form.add_error("exhibition", too_many())
    title = _("Hang in an exhibition")
    return modeladmin.confirmation(
        request, title=title, button=_("Continue"), form=form, **modeladmin.preview(paintings)
    )
