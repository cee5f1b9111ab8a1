"""Forms that refuse to overwrite what changed after they were opened.

A form carries the values that it opened with. Comparing values, not version numbers, catches every writer:
colleagues, bulk actions, imports and jobs.
"""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.core.signing import BadSignature, Signer
from django.db.models import Model
from django.http import QueryDict
from django.template.defaultfilters import yesno
from django.utils.html import format_html
from django.utils.translation import gettext as _

OPENED_WITH = "opened_with"


class MergingField(forms.Field):
    """A field that merges a conflicting change itself, since its value is no plain text, number or choice."""

    def merge_change(self, data: QueryDict, bound: forms.BoundField, opened: Any, current: Any) -> str:
        """Bring the newer change into the `data` that was sent, keeping the curator's own, and describe it."""
        raise NotImplementedError


class ConflictCheckingForm(forms.BaseForm):
    """Once refused, it holds the curator's changes on top of the newer ones, ready to save."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._current = {bound.name: _with_ids(bound.initial) for bound in self}
        self.conflicts: dict[str, str] = {}
        opened = opened_with(self.data, self.add_prefix(OPENED_WITH))
        for name, current in self._current.items():
            if opened.get(name, current) != current:
                self._merge_change(self[name], opened[name], current)

    def opened_with_input(self) -> str:
        signed = Signer(salt=OPENED_WITH).sign_object(self._current, compress=True)
        return format_html('<input type="hidden" name="{}" value="{}">', self.add_prefix(OPENED_WITH), signed)

    def full_clean(self) -> None:
        super().full_clean()
        for name, change in self.conflicts.items():
            self.add_error(name, change)
        if self.conflicts:
            message = _(
                "Not saved yet, because this changed while this form was open: %s. "
                "What you typed is kept. Check it, and save again."
            )
            self.add_error(None, message % ", ".join(str(self[name].label) for name in self.conflicts))

    def _merge_change(self, bound: forms.BoundField, opened: Any, current: Any) -> None:
        field, sent = bound.field, bound.data
        if not field.has_changed(current, sent):
            return
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        if isinstance(field, MergingField):
            message = field.merge_change(data, bound, opened, current)
        elif field.has_changed(opened, sent):
            message = _("%s Saving again replaces that with yours.") % _change_in_words(field, current)
        else:
            data.setlist(bound.html_name, [str(value) for value in _as_list(current)] or [""])
            message = _change_in_words(field, current)
        self.conflicts[bound.name] = message


def with_conflict_check(form: type[Any]) -> type[Any]:
    """The check goes in front, so that it sees the initial values that the form's own `__init__` sets."""
    return type(form.__name__, (ConflictCheckingForm, form), {})


def opened_with(data: Any, name: str = OPENED_WITH) -> dict[str, Any]:
    """The values that a posted form showed when it was opened, by field."""
    try:
        return dict(Signer(salt=OPENED_WITH).unsign_object(data[name])) if name in data else {}
    except BadSignature:
        raise BadRequest("The form's record of its first values is damaged.") from None


def _with_ids(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_ids(item) for item in value]
    return value.pk if isinstance(value, Model) else value


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value in (None, "") else [value]


def _change_in_words(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.NullBooleanField):
        value = yesno(value, _("Yes,No,Unknown"))
    elif isinstance(field, forms.BooleanField):
        return _("Ticked meanwhile.") if value else _("Unticked meanwhile.")
    values = _as_list(value)
    if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        values = list(field.queryset.filter(pk__in=values))
    elif isinstance(field, forms.ChoiceField):
        values = [label for choice, label in field.choices if choice in values]  # type: ignore[misc, union-attr]
    return _("Changed meanwhile to “%s”.") % ", ".join(map(str, values)) if values else _("Emptied meanwhile.")
