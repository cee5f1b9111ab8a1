"""Keeping paintings out of training and covers, on the list of paintings."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from museum.admin.base import TableFilter, confirmed_data
from museum.admin.display import log_paintings
from museum.bulk_edits import in_batches
from museum.changes import renew_revision
from museum.models import Painting


class KeptOutFilter(TableFilter):
    title, parameter_name = _("training and covers"), "kept_out"
    OPTIONS = {
        "no": (_("Allowed"), lambda rows: rows.filter(kept_out=False)),
        "yes": (_("Kept out"), lambda rows: rows.filter(kept_out=True)),
    }


class KeptOutChoice(forms.Form):
    kept_out = forms.TypedChoiceField(
        label=_("Training and covers"),
        choices=[("yes", _("Keep them out")), ("no", _("Allow them"))],
        coerce="yes".__eq__,
        initial="yes",
        widget=forms.RadioSelect,
    )


@admin.action(description=_("Training and covers…"), permissions=["change"])
def keep_out(modeladmin: Any, request: HttpRequest, paintings: QuerySet[Painting]) -> Any:
    form = KeptOutChoice(confirmed_data(request), label_suffix="")
    if not form.is_valid():
        title, lede = _("Training and covers"), _("Either way they hang in their corridors, and search finds them.")
        return modeladmin.confirmation(
            request, title=title, lede=lede, button=_("Save"), form=form, **modeladmin.preview(paintings)
        )
    kept_out = form.cleaned_data["kept_out"]
    changed = list(paintings.exclude(kept_out=kept_out).values_list("pk", flat=True))
    for batch in in_batches(changed):
        batch.update(kept_out=kept_out)
    renew_revision()
    log_paintings(
        request, changed, _("Kept out of training and covers.") if kept_out else _("Allowed in training and covers.")
    )
    message = ngettext("Changed %(count)d painting.", "Changed %(count)d paintings.", len(changed))
    messages.success(request, message % {"count": len(changed)})
    return None
