"""The screen for translating many texts of one kind into one language."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_permission_codename
from django.core.validators import MaxLengthValidator
from django.db.models import Q, QuerySet, TextField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from museum.admin.base import MultilineField, require
from museum.admin.display import admin_page, painting_count, painting_url, thumbnail
from museum.admin.edit_conflicts import opened_with, with_conflict_check
from museum.admin.guards import lock
from museum.admin.translation_boxes import in_language, keep_untouched, museum_of
from museum.changes import changing_collection
from museum.languages import Languages
from museum.models import Museum, Painting
from museum.models.fields import CATALOGUE_FIELDS
from museum.search.query import clean_query
from museum.text import number_in
from museum.translating import Kind, commonest, current_rows, kinds_of, translatable_models

AT_ONCE = 50
_ONE_LINE = {field.name for field in CATALOGUE_FIELDS if field.one_line}


@dataclass
class Entry:
    """One row's text, or a text that paintings share."""

    original: str
    language: str
    translation: str
    is_missing: bool
    # None for a shared text.
    row: Any = None
    paintings: int = 0

    @property
    def name(self) -> str:
        """That of its box. It changes with the original, so that no translation is saved under another text."""
        digest = hashlib.sha256(self.original.encode()).hexdigest()[:12]
        return f"text-{self.row.pk if self.row else 0}-{digest}"


@dataclass
class Sheet:
    kind: Kind
    code: str
    languages: Languages

    def rows(self) -> QuerySet[Any]:
        return current_rows(self.kind.model).filter(self.kind.wanted_in(self.code, self.languages)).order_by("pk")

    def page(self, start: int, *, missing_only: bool, query: str) -> tuple[list[Entry], int]:
        """Its entries, and how many there are on all pages."""
        rows = self.rows().filter(Q(**{f"{self.kind.name}__icontains": query}) if query else Q())
        if self.kind.is_shared:
            entries = [entry for entry in self._shared(rows) if entry.is_missing or not missing_only]
            return entries[start : start + AT_ONCE], len(entries)
        rows = rows.exclude(self.kind.translated_into(self.code)) if missing_only else rows
        return self._single(rows[start : start + AT_ONCE]), rows.count()

    def named(self, names: Sequence[str]) -> list[Entry]:
        """Those that still have these boxes, in that order."""
        if self.kind.is_shared:
            entries = self._shared(self.rows())
        else:
            entries = self._single(self.rows().filter(pk__in=[number_in(name.split("-")[1]) for name in names]))
        by_name = {entry.name: entry for entry in entries}
        return [by_name[name] for name in names if name in by_name]

    def _single(self, rows: Any) -> list[Entry]:
        if self.kind.model is Painting:
            rows = rows.prefetch_related("picture").defer("imported")
        name = self.kind.name
        return [
            Entry(getattr(row, name), row.own_language(self.languages), text, not text, row)
            for row in rows
            for text in [row.translation(name, self.code)]
        ]

    def _shared(self, rows: QuerySet[Any]) -> list[Entry]:
        """The commonest first."""
        entries = [
            Entry(text, self.languages.catalogue, commonest(counts), "" in counts, paintings=counts.total())
            for text, counts in self.kind.translations_by_text(rows, self.code).items()
        ]
        return sorted(entries, key=lambda entry: (-entry.paintings, entry.original))

    def save(self, entry: Entry, text: str) -> list[int]:
        """A shared translation that is left as it is goes only to the paintings that lack one."""
        rows = self.kind.model._default_manager.filter(**{self.kind.name: entry.original})
        if entry.row:
            rows = rows.filter(pk=entry.row.pk)
        elif text == entry.translation:
            rows = rows.exclude(self.kind.translated_into(self.code))
        return self.kind.translate(rows, self.code, text)


class SheetForm(forms.Form):
    def __init__(self, data: Any, sheet: Sheet, entries: Sequence[Entry]) -> None:
        super().__init__(data, initial={entry.name: entry.translation for entry in entries})
        field = sheet.kind.field
        is_long = isinstance(field, TextField) and not (sheet.kind.model is Painting and field.name in _ONE_LINE)
        for entry in entries:
            label = in_language(Truncator(entry.original).chars(60), sheet.code)
            widget = forms.Textarea if is_long or "\n" in entry.original + entry.translation else forms.TextInput
            self.fields[entry.name] = MultilineField(
                label=label,
                required=False,
                max_length=field.max_length,
                validators=[each for each in field.validators if not isinstance(each, MaxLengthValidator)],
                widget=widget({"lang": sheet.code, "aria-label": label}),
            )
        keep_untouched(self, self.fields)

    def clean(self) -> None:
        for name, opened in opened_with(self.data).items():
            typed = self.data.get(name, "")
            if name not in self.fields and typed.strip() and typed.split() != opened.split():
                message = _("An original was changed or deleted meanwhile. Copy this, and save again: “%(typed)s”")
                self.add_error(None, message % {"typed": typed})


def translate(request: HttpRequest, code: str, model: str, field: str) -> HttpResponse:
    kinds = (kind for each in translatable_models() if each._meta.model_name == model for kind in kinds_of(each))
    if not (kind := next((kind for kind in kinds if kind.name == field), None)):
        raise Http404
    opts, languages = kind.model._meta, museum_of(request).languages
    require(request.user.has_perm(f"{opts.app_label}.{get_permission_codename('change', opts)}"))
    # What was typed before its language was unticked is still saved.
    if code not in languages.offered and not (request.method == "POST" and opened_with(request.POST)):
        return redirect("admin:languages")
    sheet, start = Sheet(kind, code, languages), number_in(request.GET.get("start")) or 0
    missing_only, query = "all" not in request.GET, clean_query(request.GET.get("q", ""))
    entries, count = sheet.page(start, missing_only=missing_only, query=query)
    if request.method == "POST":
        lock(Museum(pk=1))  # So that the second of two curators sees what the first saved.
        entries = sheet.named([name for name in opened_with(request.POST) if name.startswith("text-")])
    elif start and not entries:
        return redirect(_address(request, 0))
    form = with_conflict_check(SheetForm)(request.POST or None, sheet, entries)
    if form.is_valid():
        _save(request, sheet, entries, form.cleaned_data)
        still_listed = sum(not (missing_only and form.cleaned_data[entry.name]) for entry in entries)
        return redirect(_address(request, start + still_listed))
    context = {
        "title": in_language(f"{capfirst(opts.verbose_name_plural)} · {capfirst(kind.field.verbose_name)}", code),
        "form": form,
        "lines": [(entry, form[entry.name], *_about(entry)) for entry in entries],
        "is_shared": kind.is_shared,
        "missing_only": missing_only,
        "query": query,
        "first": start + 1,
        "last": start + len(entries),
        "count": count,
        "earlier": _address(request, max(0, start - AT_ONCE)) if start else "",
        "later": _address(request, start + AT_ONCE) if start + AT_ONCE < count else "",
    }
    return admin_page(request, "admin/languages/sheet.html", context)


def _save(request: HttpRequest, sheet: Sheet, entries: Sequence[Entry], typed: dict[str, str]) -> None:
    message = _("Changed %(field)s.") % {"field": in_language(capfirst(sheet.kind.field.verbose_name), sheet.code)}
    wanted = [
        each for each in entries if typed[each.name] != each.translation or (each.is_missing and each.translation)
    ]
    with changing_collection():
        changed = [entry for entry in wanted if sheet.save(entry, typed[entry.name])]
    if not sheet.kind.is_shared:  # Thousands of entries in the history would hold up visitors' ratings for seconds.
        LogEntry.objects.log_actions(str(request.user.pk), [entry.row for entry in changed], CHANGE, message)
    saved = ngettext("Saved %(count)d translation.", "Saved %(count)d translations.", len(changed))
    messages.success(request, saved % {"count": len(changed)})


def _about(entry: Entry) -> tuple[str, str, str]:
    """A picture, a link, and words that say whose text it is."""
    if not entry.row:
        return "", "", painting_count(entry.paintings)
    whose = "" if str(entry.row) == entry.original else Truncator(str(entry.row)).chars(80)
    if isinstance(entry.row, Painting):
        return thumbnail(entry.row.picture), painting_url(entry.row.pk), whose
    return "", "", whose


def _address(request: HttpRequest, start: int) -> str:
    query = request.GET.copy()
    query["start"] = str(start)
    return f"{request.path}?{query.urlencode()}"
