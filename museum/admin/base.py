"""What the curator's screens share."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.text import capfirst, normalize_newlines

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Context = dict[str, Any]


def list_url(model: type[models.Model], **filters: object) -> str:
    address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return f"{address}?{urlencode(filters)}" if filters else address  # type: ignore[arg-type]


def badge(text: object, tone: str = "") -> str:
    return format_html('<span class="badge {}">{}</span>', tone, text)


class TypedText(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Browsers send line ends as CRLF, which would make every untouched text look edited."""
        return normalize_newlines(super().to_python(value) or "")


class AnnotatedList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.model_admin.annotate_page(list(self.result_list))  # type: ignore[attr-defined]


class CuratorAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    change_form_template = "admin/curator_form.html"
    formfield_overrides = {models.TextField: {"form_class": TypedText}, models.URLField: {"assume_scheme": "https"}}
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    empty_value_display = "–"
    # Under the list's heading, and in place of a list with nothing in it.
    lede: "StrOrPromise" = ""
    when_empty: "StrOrPromise" = ""

    def annotate_page(self, rows: Sequence[Any]) -> None:
        """Add to one page's rows what would be slow to work out for the whole table."""

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return AnnotatedList

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name_plural), **(extra_context or {})}
        return super().changelist_view(request, context)

    def render_change_form(self, request: HttpRequest, context: Context, *args: Any, **kwargs: Any) -> HttpResponse:
        context["adminform"].form.label_suffix = ""
        if context["original"]:
            context |= {"title": str(context["original"]), "subtitle": None}
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return self.public_url(obj) if obj else None

    def public_url(self, obj: Any) -> str | None:
        """Where visitors see it, if they can."""
        return None

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return TemplateResponse(
            request, template, self.admin_site.each_context(request) | {"opts": self.opts} | context
        )

    def ask(self, request: HttpRequest, template: str = "admin/ask.html", **context: Any) -> HttpResponse:
        """A page between choosing an action and doing it. It posts the same selection back, with `answered`."""
        names = ("action", "select_across", "_selected_action")
        selection = [(name, value) for name in names for value in request.POST.getlist(name)]
        return self.page(request, template, selection=selection, **context)

    def record(self, request: HttpRequest, changed: Iterable[int], message: object) -> None:
        """Put a bulk change in each row's history."""
        ids = list(changed)
        for start in range(0, len(ids), 5000):
            rows: QuerySet[Any] = self.model._default_manager.filter(pk__in=ids[start : start + 5000])
            LogEntry.objects.log_actions(request.user.pk, rows, CHANGE, str(message))  # type: ignore[arg-type]


def answers(request: HttpRequest) -> Any:
    """The data for the form on an `ask` page; None on the way to it."""
    return request.POST if "answered" in request.POST else None


class FixedRowsAdmin(CuratorAdmin):
    """For rows that the museum makes and removes by itself."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SingleRowAdmin(FixedRowsAdmin):
    """For a model with one row and a `load` method: its list is its form."""

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return self.change_view(request, "1", extra_context={"show_save_and_continue": False, "single_row": True})

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        return self.model.load()

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        super().response_change(request, obj)
        return redirect(list_url(self.model))
