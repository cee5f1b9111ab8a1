"""What the curator's screens share."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.utils.text import capfirst, normalize_newlines
from django.utils.translation import gettext as _

from museum.admin.display import badge as badge
from museum.admin.display import list_url as list_url
from museum.admin.edit_conflicts import opened_with, with_conflict_check
from museum.admin.resubmission import once, sent_with_other_content
from museum.admin.stale_lists import list_changed, rows_changed

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Context = dict[str, Any]


def lock(row: models.Model) -> None:
    """Wait for whoever is changing the row, and keep others waiting until this transaction ends."""
    list(type(row)._default_manager.filter(pk=row.pk).select_for_update(no_key=True).values("pk"))


class MultilineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Browsers send line ends as CRLF, which would make every untouched text look edited."""
        return normalize_newlines(super().to_python(value) or "")


class AnnotatedList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.model_admin.annotate_page(list(self.result_list))  # type: ignore[attr-defined]


class AlreadySavedForm(forms.BaseForm):
    def full_clean(self) -> None:
        super().full_clean()
        message = _(
            "This form has been saved once already. Look in the list for what it added, or save again to add another."
        )
        self.add_error(None, message)


class CuratorAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Its forms, actions and deletions are safe to send twice or late. Wrap any further view in `once`."""

    change_form_template = "admin/curator_form.html"
    formfield_overrides = {
        models.TextField: {"form_class": MultilineField},
        models.URLField: {"assume_scheme": "https"},
    }
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    empty_value_display = "–"
    # Under the list's heading, and in place of a list with nothing in it.
    lede: "StrOrPromise" = ""
    when_empty: "StrOrPromise" = ""
    # Actions that change nothing, and so run outside a transaction.
    reading_actions: Sequence[str] = ()
    # Actions that are refused if a row's history has grown since the list was opened.
    overwriting_actions: Sequence[str] = ()

    def annotate_page(self, rows: Sequence[Any]) -> None:
        """Add to one page's rows what would be slow to work out for the whole table."""

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return AnnotatedList

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name_plural), **(extra_context or {})}
        view = super().changelist_view
        return (view if request.POST.get("action") in self.reading_actions else once(view))(request, context)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return with_conflict_check(super().get_changelist_form(request, **kwargs))

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any) -> Any:
        overwrites = request.POST.get("action") in self.overwriting_actions
        if refusal := list_changed(request.POST, queryset) or (overwrites and rows_changed(request.POST, queryset)):
            self.message_user(request, refusal, messages.WARNING)
            return None
        return super().response_action(request, queryset, *args, **kwargs)

    @method_decorator(once)
    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Context | None = None) -> HttpResponse:
        return super().delete_view(request, object_id, extra_context)

    @method_decorator(once)
    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method == "POST" and object_id and self.has_change_permission(request):
            if (row := self.get_object(request, object_id)) is None:
                return self._deleted_meanwhile(request)
            lock(row)
        return super().changeform_view(request, object_id, *args, **kwargs)

    def _deleted_meanwhile(self, request: HttpRequest) -> HttpResponse:
        opened = opened_with(request.POST)
        typed = [
            bound
            for bound in self.get_form(request)(request.POST)
            if isinstance(bound.field, forms.CharField) and bound.field.has_changed(opened.get(bound.name), bound.data)
        ]
        response = self.page(request, "admin/deleted_meanwhile.html", title=_("Not saved"), typed=typed)
        response.status_code = 410
        return response

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if obj:
            return with_conflict_check(form)
        if request.method == "POST" and sent_with_other_content(request):
            return type(form.__name__, (AlreadySavedForm, form), {})
        return form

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

    def confirmation_page(
        self, request: HttpRequest, template: str = "admin/confirm.html", **context: Any
    ) -> HttpResponse:
        """A page between choosing an action and doing it. It posts the same selection back, with `answered`."""
        names = ("action", "select_across", "listed", "listed_at", "_selected_action")
        selection = [(name, value) for name in names for value in request.POST.getlist(name)]
        return self.page(request, template, selection=selection, **context)


def confirmed_data(request: HttpRequest) -> Any:
    """The data for the form on an `ask` page; None on the way to it."""
    return request.POST if "answered" in request.POST else None


class CustomDeleteAdmin(CuratorAdmin):
    """For a screen with a `delete_selected` action of its own, which a form's Delete button then uses too."""

    delete_selected: Callable[..., HttpResponse | None]

    @method_decorator(once)
    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Context | None = None) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, object_id)) is None:
            self.message_user(request, _("That has been deleted already."), messages.SUCCESS)
            return redirect(list_url(self.model))
        asked = self.delete_selected(request, self.model._default_manager.filter(pk=row.pk))
        return asked or redirect(list_url(self.model))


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
