"""The base classes of the curator's screens."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.text import capfirst, normalize_newlines
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from museum.admin.display import admin_page, list_url
from museum.admin.guards import GuardedAdmin
from museum.admin.resubmission import once
from museum.admin.translation_boxes import museum_of, warn_of_outdated
from museum.languages import name_of
from museum.models.translations import OwnTexts, Translatable
from museum.translating import lacking_any

Context = dict[str, Any]


class MultilineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Browsers send line ends as CRLF, which would make every untouched text look edited."""
        return normalize_newlines(super().to_python(value) or "")


class TableFilter(admin.SimpleListFilter):
    """`OPTIONS` gives each value in the address its label, and a function that narrows the list."""

    OPTIONS: dict[str, tuple[StrOrPromise, Callable[[Any], Any]]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(value, label) for value, (label, _narrow) in self.OPTIONS.items()]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return self.OPTIONS[value][1](queryset) if (value := self.value() or "") in self.OPTIONS else queryset


class UntranslatedFilter(admin.SimpleListFilter):
    """It is not seen in a museum of one language."""

    title, parameter_name = gettext_lazy("lacks a translation"), "untranslated"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        languages = museum_of(request).languages
        is_own = issubclass(model_admin.model, OwnTexts) and languages.further
        return [(code, name_of(code)) for code in languages.offered if is_own or code != languages.catalogue]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if (code := self.value() or "") not in dict(self.lookup_choices):
            return queryset
        return queryset.filter(lacking_any(queryset.model, code, museum_of(request).languages))


class CuratorAdmin(GuardedAdmin):
    change_form_template = "admin/curator_form.html"
    formfield_overrides = {
        models.TextField: {"form_class": MultilineField},
        models.URLField: {"assume_scheme": "https"},
    }
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    empty_value_display = "–"
    # The introduction under the heading, and the text in place of an empty list.
    lede: StrOrPromise = ""
    when_empty: StrOrPromise = ""

    def annotate_page(self, rows: Sequence[Any]) -> None:
        """Add to one page's rows what would be slow to work out for the whole table."""

    def get_list_filter(self, request: HttpRequest) -> Any:
        return [*self.list_filter, UntranslatedFilter] if issubclass(self.model, Translatable) else self.list_filter

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> Any:
        """Django calls this once for each form that it has saved, on a list too."""
        warn_of_outdated(request, form)
        return super().construct_change_message(request, form, *args, **kwargs)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        self.annotate_page(list(changelist.result_list))
        return changelist

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name_plural), **(extra_context or {})}
        return super().changelist_view(request, context)

    def render_change_form(self, request: HttpRequest, context: Context, *args: Any, **kwargs: Any) -> HttpResponse:
        context["adminform"].form.label_suffix = ""
        if context["original"]:
            context |= {"title": str(context["original"]), "subtitle": None}
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return admin_page(request, template, {"opts": self.opts} | context)

    def confirmation(self, request: HttpRequest, template: str = "admin/confirm.html", **context: Any) -> HttpResponse:
        """An action's intermediate page. It posts the same selection back, for `confirmed_data`."""
        names = ("action", "select_across", "listed", "listed_at", ACTION_CHECKBOX_NAME)
        selection = [(name, value) for name in names for value in request.POST.getlist(name)]
        return self.page(request, template, selection=selection, **context)


def require(permitted: bool) -> None:
    if not permitted:
        raise PermissionDenied


def confirmed_data(request: HttpRequest) -> Any:
    """What an action's intermediate page posted; None on the way to that page."""
    return request.POST if "answered" in request.POST else None


class CustomDeleteAdmin(CuratorAdmin):
    """For a screen with a `delete_selected` action of its own, which a form's Delete button then uses too."""

    delete_selected: Callable[..., HttpResponse | None]

    @method_decorator(once)
    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Context | None = None) -> HttpResponse:
        require(self.has_delete_permission(request))
        if (row := self.get_object(request, object_id)) is None:
            messages.success(request, _("That has been deleted already."))
        elif confirmation := self.delete_selected(request, self.model.objects.filter(pk=row.pk)):
            return confirmation
        return redirect(list_url(self.model))


class FixedRowsAdmin(CuratorAdmin):
    """For rows that the museum makes and removes by itself."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SingleRowAdmin(FixedRowsAdmin):
    """For a model with one row and a `load` method: its list is its form."""

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        return self.change_view(request, "1", extra_context={"show_save_and_continue": False, "single_row": True})

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        return self.model.load()
