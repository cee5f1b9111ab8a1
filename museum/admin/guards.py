"""Makes a ModelAdmin safe against requests that come twice, and forms and lists that are out of date."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import BigIntegerField, Model, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from museum.admin.display import admin_page
from museum.admin.edit_conflicts import opened_with, with_conflict_check
from museum.admin.resubmission import AlreadySavedForm, once, sent_with_other_content
from museum.admin.translation_boxes import with_translations

MOST_NAMED = 5


def lock(row: Model) -> None:
    """Wait for whoever is changing the row, and keep others waiting until this transaction ends."""
    type(row)._default_manager.filter(pk=row.pk).select_for_update(no_key=True).values("pk").first()


class GuardedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Its forms, actions and deletions are safe to send twice or late. Wrap any further view in `once`."""

    # Actions that change nothing, and so run outside a transaction.
    reading_actions: Sequence[str] = ()
    # Actions that are refused if a row's history has grown since the list was opened.
    overwriting_actions: Sequence[str] = ()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        view = super().changelist_view
        return (view if request.POST.get("action") in self.reading_actions else once(view))(request, extra_context)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return with_conflict_check(with_translations(super().get_changelist_form(request, **kwargs), request))

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any) -> Any:
        overwrites = request.POST.get("action") in self.overwriting_actions
        if refusal := list_changed(request.POST, queryset) or (overwrites and rows_changed(request.POST, queryset)):
            messages.warning(request, refusal)
            return None
        return super().response_action(request, queryset, *args, **kwargs)

    @method_decorator(once)
    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return super().delete_view(request, object_id, extra_context)

    @method_decorator(once)
    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST" and object_id and self.has_change_permission(request):
            if (row := self.get_object(request, object_id)) is None:
                return self._deleted_meanwhile(request)
            lock(row)
        return super().changeform_view(request, object_id, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = with_translations(super().get_form(request, obj, change, **kwargs), request)
        if obj:
            return with_conflict_check(form)
        if request.method == "POST" and sent_with_other_content(request):
            return type(form.__name__, (AlreadySavedForm, form), {})
        return form

    def _deleted_meanwhile(self, request: HttpRequest) -> HttpResponse:
        """Shows the text that the curator typed, so that they can copy it."""
        opened = opened_with(request.POST)
        typed = [
            bound
            for bound in self.get_form(request)(request.POST)
            if isinstance(bound.field, forms.CharField) and bound.field.has_changed(opened.get(bound.name), bound.data)
        ]
        context = {"opts": self.opts, "title": _("Not saved"), "typed": typed}
        return admin_page(request, "admin/deleted_meanwhile.html", context, status=410)


def list_changed(sent: QueryDict, listed: QuerySet[Any]) -> str:
    """A refusal if “select all” would reach unseen rows. admin/actions.html sends `listed` and `listed_at`."""
    if sent.get("select_across") == "1" and "listed" in sent and sent["listed"] != str(listed.count()):
        return _("The list has changed since you selected all of it, so nothing was done. Check it and try again.")
    return ""


def rows_changed(sent: QueryDict, listed: QuerySet[Any]) -> str:
    try:
        opened = datetime.fromisoformat(sent.get("listed_at", ""))
    except ValueError:
        return ""
    chosen = listed if sent.get("select_across") == "1" else listed.filter(pk__in=sent.getlist(ACTION_CHECKBOX_NAME))
    later = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(listed.model), action_time__gt=opened
    )
    changed = chosen.filter(pk__in=later.values(row=Cast("object_id", BigIntegerField())))[:MOST_NAMED]
    message = _(
        "Nothing was done, because a curator changed this after you opened the list: %s. Check it and try again."
    )
    return message % ", ".join(map(str, changed)) if changed else ""
