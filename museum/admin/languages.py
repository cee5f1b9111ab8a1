"""The screen on which a curator chooses the museum's languages, and sees what is left to translate."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from museum.admin.base import require
from museum.admin.display import admin_page
from museum.admin.edit_conflicts import with_conflict_check
from museum.admin.guards import lock
from museum.admin.translation_boxes import sheet_url
from museum.languages import KNOWN, Languages, interface_codes, name_of, own_name
from museum.models import Museum
from museum.text import fold
from museum.translating import kinds_of, progress, translatable_models


class LanguagesForm(forms.Form):
    offered = forms.MultipleChoiceField(
        label=_("Languages for visitors"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Unticking a language deletes nothing. Its translations return when you tick it again."),
        error_messages={"required": _("Tick at least one language.")},
    )
    main = forms.ChoiceField(
        label=_("Main language"),
        help_text=_(
            "Its pages have plain addresses, such as /about/. The others are under their code, such as /nl/about/. "
            "If you change it, old links still work, but plain ones open in the new main language."
        ),
    )
    catalogue = forms.ChoiceField(
        label=_("The catalogue is written in"),
        help_text=_(
            "The language that paintings, artists, styles and subjects were imported or typed in. "
            "Visitors need not be offered it. Changing it translates nothing."
        ),
    )

    def __init__(self, data: Any, languages: Languages) -> None:
        initial = {"offered": sorted(languages.offered), "main": languages.main, "catalogue": languages.catalogue}
        super().__init__(data, initial=initial, label_suffix="")
        codes = [code for code in dict.fromkeys([*interface_codes(), *languages.offered]) if code in KNOWN]
        choices = {
            "offered": [(code, _with_own_name(code)) for code in codes],
            "main": [(code, name_of(code)) for code in codes],
            "catalogue": sorted(((code, name_of(code)) for code in KNOWN), key=lambda choice: fold(choice[1])),
        }
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = choices[name]

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if len(data["offered"]) == 1 and "main" not in self.changed_data:
            data["main"] = data["offered"][0]
        if data["main"] not in data["offered"]:
            self.add_error("main", _("Choose one of the ticked languages."))

    def save(self, museum: Museum) -> None:
        data = self.cleaned_data
        museum.main_language, museum.catalogue_language = data["main"], data["catalogue"]
        museum.further_languages = [code for code in dict.fromkeys(data["offered"]) if code != data["main"]]
        museum.save()


def _with_own_name(code: str) -> str:
    return " · ".join(dict.fromkeys([name_of(code), own_name(code)]))


def choose_languages(request: HttpRequest) -> HttpResponse:
    can_change = request.user.has_perm("museum.change_museum")
    require(can_change or (request.method != "POST" and request.user.has_perm("museum.view_museum")))
    if request.method == "POST":
        lock(Museum(pk=1))
    museum = Museum.load()
    form = with_conflict_check(LanguagesForm)(request.POST or None, museum.languages)
    if form.is_valid():
        form.save(museum)
        messages.success(request, _("Saved the languages."))
        return redirect("admin:languages")
    context = {"title": _("Languages"), "form": form, "can_change": can_change}
    return admin_page(request, "admin/languages/index.html", context | _progress_table(museum.languages))


def _progress_table(languages: Languages) -> dict[str, Any]:
    """Only the languages and kinds of text in which there is something to translate."""
    counts = {cell: each for model in translatable_models() for cell, each in progress(model, languages).items()}
    wanted = {cell for cell, (_done, total) in counts.items() if total}
    codes = [code for code in languages.offered if any(code == each for _kind, each in wanted)]
    rows = [
        {
            "group": capfirst(model._meta.verbose_name_plural),
            "label": capfirst(kind.field.verbose_name),
            "cells": [(*counts[kind, code], sheet_url(kind, code)) for code in codes],
        }
        for model in translatable_models()
        for kind in kinds_of(model)
        if any((kind, code) in wanted for code in codes)
    ]
    return {"columns": [name_of(code) for code in codes], "rows": rows}
