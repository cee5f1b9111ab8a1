"""The rows of the label that a curator names."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from museum import bulk_edits
from museum.admin.base import CustomDeleteAdmin, confirmed_data, require
from museum.admin.display import badge, list_url, painting_count
from museum.admin.resubmission import once
from museum.changes import changing_collection
from museum.models import LabelField, Painting
from museum.models.fields import CATALOGUE_FIELDS
from museum.text import fold


class LabelFieldForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        help_texts = {"public": _("A hidden field is only in the admin and in exports.")}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not (key := fold(name)):
            raise forms.ValidationError(_("A name needs a letter or a digit."))
        if LabelField.objects.filter(key=key).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("“%(name)s” exists already.") % {"name": name})
        if key != self.instance.key and key in {fold(str(field.label)) for field in CATALOGUE_FIELDS}:
            raise forms.ValidationError(_("Every painting has “%s” already.") % name)
        return name


@admin.register(LabelField)
class LabelFieldAdmin(CustomDeleteAdmin):
    form = LabelFieldForm
    lede = _(
        "Further rows of the label, such as “Exhibition history” or “Frame”. Each painting’s form has a box for each. "
        "An import can fill them from any column."
    )
    when_empty = _("The label has only its usual rows.")
    list_display = ["name", "filled", "visibility", "moves"]
    fields = ["name", "public"]
    sortable_by = ()
    actions = ["delete_selected"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(once(self.move)))
        return [path("<int:pk>/move/", view, name="museum_labelfield_move"), *super().get_urls()]

    def annotate_page(self, rows: Sequence[Any]) -> None:
        counts = {f"of_{row.pk}": Count("pk", filter=Q(label_values__has_key=str(row.pk))) for row in rows}
        found = Painting.objects.aggregate(**counts)
        for row in rows:
            row.painting_count = found[f"of_{row.pk}"]

    @admin.display(description=_("filled for"))
    def filled(self, row: Any) -> str:
        return painting_count(row.painting_count)

    @admin.display(description=_("visitors"))
    def visibility(self, row: LabelField) -> str:
        return badge(_("Shown"), "good") if row.public else badge(_("Hidden"))

    @admin.display(description=_("order"))
    def moves(self, row: LabelField) -> str:
        address = reverse("admin:museum_labelfield_move", args=[row.pk])
        ways = [("earlier", _("Move %s earlier"), "↑"), ("later", _("Move %s later"), "↓")]
        button = '<button class="button" formaction="{}" name="way" value="{}" aria-label="{}">{}</button>'
        return format_html_join(" ", button, ((address, way, label % row, arrow) for way, label, arrow in ways))

    def move(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_change_permission(request))
        with changing_collection():
            rows = list(LabelField.objects.select_for_update())
            if pk in (ids := [row.pk for row in rows]):
                place = ids.index(pk)
                rows.insert(max(0, place + (1 if request.POST.get("way") == "later" else -1)), rows.pop(place))
            for position, row in enumerate(rows):
                row.position = position
            LabelField.objects.bulk_update(rows, ["position"])
        return redirect(list_url(LabelField))

    def save_model(self, request: HttpRequest, obj: LabelField, form: Any, change: bool) -> None:
        if not change:
            obj.position = LabelField.objects.aggregate(last=Max("position", default=-1))["last"] + 1
        super().save_model(request, obj, form, change)

    @admin.action(description=_("Delete…"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, selected: QuerySet[LabelField]) -> HttpResponse | None:
        rows: list[Any] = list(selected)
        self.annotate_page(rows)
        texts = sum(row.painting_count for row in rows)
        # It asks again if more would go than it said.
        if confirmed_data(request) is None or request.POST.get("texts") != str(texts):
            template, title = "admin/museum/delete_label_fields.html", _("Delete label fields")
            return self.confirmation(request, template, title=title, rows=rows, texts=texts)
        self.log_deletions(request, selected)
        for row in rows:
            bulk_edits.delete_label_field(row)
        message = ngettext("Deleted %d label field.", "Deleted %d label fields.", len(rows))
        messages.success(request, message % len(rows))
        return None
