"""A box for each language, beside every field of a form that can be translated.

The field renders its boxes itself, so they appear in any template that shows it.
"""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.widgets import AdminTextareaWidget
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from museum.admin.edit_conflicts import OPENED_WITH, opened_with
from museum.languages import KNOWN, Languages, default_code, name_of, tag_of
from museum.models import Museum
from museum.models.translations import OwnTexts, Translatable
from museum.translating import Kind

WRITTEN_IN = "text_language"


def museum_of(request: HttpRequest) -> Museum:
    """Read once for each request. Not for editing."""
    if "admin_museum" not in vars(request):
        vars(request)["admin_museum"] = Museum.load()
    museum: Museum = vars(request)["admin_museum"]
    return museum


def sheet_url(kind: Kind, code: str, **query: Any) -> str:
    return reverse("admin:translate", args=[code, kind.model._meta.model_name, kind.name], query=query)


def in_language(label: object, code: str) -> str:
    return _("%(text)s (%(language)s)") % {"text": label, "language": name_of(code)}


def keep_untouched(form: forms.BaseForm, names: Iterable[str]) -> None:
    """Those of these boxes that were not typed in, or not on the page, take what is stored now."""
    if not form.is_bound:
        return
    opened = opened_with(form.data, form.add_prefix(OPENED_WITH))
    form.data = data = form.data.copy()  # type: ignore[attr-defined]
    for name in names:
        key = form.add_prefix(name)
        if key not in data or (name in opened and not form.fields[name].has_changed(opened[name], data[key])):
            data[key] = form.initial[name]


class SideBySide(forms.BoundField):
    form: "TranslatingForm"

    def __str__(self) -> SafeString:
        form = self.form
        is_first = self.name == next(iter(form.boxes))
        context = {
            "original": self.as_widget(),
            "language": name_of(form.own_language),
            "written_in": form[WRITTEN_IN] if is_first and WRITTEN_IN in form.fields else None,
            "boxes": [self._describe(form[name], code) for code, name in form.boxes[self.name].items()],
        }
        return render_to_string("admin/languages/boxes.html", context)

    def _describe(self, box: forms.BoundField, code: str) -> dict[str, Any]:
        kind = Kind(type(self.form.instance), self.name)
        is_offered, is_own = code in self.form.languages.offered, code == self.form.own_language
        is_wanted = is_offered and not is_own and kind.needs_translation(self.value() or "")
        return {
            "box": box,
            "language": name_of(code),
            "is_missing": is_wanted and not box.value(),
            "is_offered": is_offered,
            "replaces_original": is_own,
            "for_all": sheet_url(kind, code, all=1, q=self.initial or "") if is_wanted and kind.is_shared else "",
        }


class TranslatingForm(forms.BaseModelForm):  # type: ignore[type-arg]
    languages: Languages

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row = self.instance
        self.own_language = row.own_language(self.languages)
        # By the field's name, then by the language's code: the name of its box.
        self.boxes: dict[str, dict[str, str]] = {}
        # The fields and languages whose boxes were left as they were, though their originals changed.
        self._left: list[tuple[str, str]] = []
        for name in (name for name in row.translated_fields if name in self.fields):
            for code in self._codes(name):
                self._add_box(name, code)
        self._added = [box for boxes in self.boxes.values() for box in boxes.values()]
        if self.boxes and isinstance(row, OwnTexts) and not row._state.adding and row.is_written:
            self._add_written_in()
        for name in self.boxes:
            self.fields[name].bound_field_class = SideBySide
            _set_language(self.fields[name].widget.attrs, self.own_language)
            self._bound_fields_cache.pop(name, None)  # type: ignore[attr-defined]
        keep_untouched(self, self._added)

    def _codes(self, name: str) -> list[str]:
        """Those that are offered, those that it has, and those that were offered when the form was opened."""
        offered = [code for code in self.languages.offered if code != self.own_language]
        stored = [code for code in sorted(self.instance.translations) if self.instance.translation(name, code)]
        sent = [code for code in KNOWN if self.data.get(self.add_prefix(f"{name}_{code}"))]
        return list(dict.fromkeys([*offered, *stored, *sent]))

    def _add_box(self, name: str, code: str) -> None:
        box, text = deepcopy(self.fields[name]), self.instance.translation(name, code)
        if "\n" in text and not isinstance(box.widget, forms.Textarea):
            box.widget = AdminTextareaWidget()  # A one-line box would drop the line breaks.
        attrs = box.widget.attrs
        box.required = box.widget.is_required = False
        box.label, box.help_text = in_language(box.label, code), ""
        box.validators += [
            each for each in self.instance._meta.get_field(name).validators if each not in box.validators
        ]
        _set_language(attrs, code)
        attrs["aria-label"] = in_language(attrs["aria-label"], code) if "aria-label" in attrs else box.label
        self.boxes.setdefault(name, {})[code] = box_name = f"{name}_{code}"
        self.fields[box_name], self.initial[box_name] = box, text

    def _add_written_in(self) -> None:
        codes = dict.fromkeys([self.own_language, *self.languages.offered])
        self.fields[WRITTEN_IN] = forms.ChoiceField(
            label=_("Written in"), choices=[(code, name_of(code)) for code in codes]
        )
        self.initial[WRITTEN_IN] = self.own_language
        self._added.append(WRITTEN_IN)

    def get_context(self) -> dict[str, Any]:
        context = super().get_context()
        return context | {"fields": [pair for pair in context["fields"] if pair[0].name not in self._added]}

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.errors:
            return
        row, changed = self.instance, set(self.changed_data)
        for name, boxes in self.boxes.items():
            for code, box in boxes.items():
                if box in changed:
                    row.set_translation(name, code, self.cleaned_data[box])
            if name in changed:
                self._follow_original(name, {code: box for code, box in boxes.items() if box not in changed})
        if isinstance(row, OwnTexts):
            self._note_language(row, changed)

    def _follow_original(self, name: str, untouched: dict[str, str]) -> None:
        row, kind = self.instance, Kind(type(self.instance), name)
        former, others = self.initial.get(name), kind.model._default_manager.exclude(pk=row.pk)
        for code, box in untouched.items():
            usual = kind.usual_translation(getattr(row, name), code) if kind.is_shared else ""
            # The former translation goes only if other paintings keep it, or it merely repeats the original.
            is_kept_elsewhere = kind.is_shared and others.filter(kind.translated_into(code), **{name: former}).exists()
            if usual or is_kept_elsewhere or (code == self.own_language and self.initial[box] == former):
                row.set_translation(name, code, usual)
            elif self.initial[box]:
                self._left.append((name, code))

    @property
    def outdated(self) -> list[str]:
        """The labels of those boxes. Saving the row brings a mere copy of the original up to date."""
        boxes = {self.boxes[name][code]: self.instance.translation(name, code) for name, code in self._left}
        return [str(self.fields[box].label) for box, text in boxes.items() if text == self.initial[box]]

    def _note_language(self, row: OwnTexts, changed: set[str]) -> None:
        code = self.cleaned_data.get(WRITTEN_IN, self.own_language)
        if WRITTEN_IN in changed and code in row.translations:
            message = _("There is a translation into that language. Empty its boxes first.")
            self.add_error(WRITTEN_IN, message)
        elif WRITTEN_IN in changed or (code != default_code() and changed & {*row.translated_fields, *self._added}):
            row.written_in = code


def _set_language(attrs: dict[str, Any], code: str) -> None:
    """A lazy placeholder is standard wording, so it is shown as visitors of that language read it."""
    attrs["lang"] = code
    if isinstance(attrs.get("placeholder"), Promise) and code in KNOWN:
        with translation.override(tag_of(code)):
            attrs["placeholder"] = str(attrs["placeholder"])


def with_translations(form: type[Any], request: HttpRequest) -> type[Any]:
    """A model's form, with the boxes if the model has any. Put `with_conflict_check` around it."""
    if not issubclass(form._meta.model, Translatable) or issubclass(form, TranslatingForm):
        return form
    return type(form.__name__, (TranslatingForm, form), {"languages": museum_of(request).languages})


def warn_of_outdated(request: HttpRequest, form: forms.BaseForm) -> None:
    if isinstance(form, TranslatingForm) and form.outdated:
        message = _("You changed a text but not its translation, which visitors still see. Check: %(boxes)s.")
        messages.warning(request, message % {"boxes": ", ".join(form.outdated)})
