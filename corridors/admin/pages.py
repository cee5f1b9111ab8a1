"""The About, privacy and legal pages. One that has no row shows the standard wording."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, re_path
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from corridors.models import Page
from corridors.views.text_pages import default_text
from museum.admin.base import Context, FixedRowsAdmin, MultilineField, require
from museum.admin.display import list_url
from museum.admin.edit_conflicts import with_conflict_check
from museum.admin.guards import lock
from museum.admin.resubmission import once
from museum.admin.translation_boxes import museum_of, warn_of_outdated, with_translations
from museum.languages import active_code, tag_of
from museum.models import Museum


class PageForm(forms.ModelForm):  # type: ignore[type-arg]
    text = MultilineField(
        label=_("Text"),
        widget=forms.Textarea({"rows": 18}),
        required=False,
        help_text=_(
            "Plain text, with an empty line between paragraphs. A short line with no full stop becomes a heading, and "
            "a web address becomes a link. Empty the box to restore the standard wording."
        ),
    )

    class Meta:
        model = Page
        fields = ["text"]


@admin.register(Page)
class PageAdmin(FixedRowsAdmin):
    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name="corridors_page_changelist"),
            re_path(rf"^(?P<kind>{'|'.join(Page.Kind.values)})/$", guard(once(self.edit)), name="corridors_page_edit"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        require(self.has_view_or_change_permission(request))
        own, museum = Page.objects.in_bulk(field_name="kind"), museum_of(request)
        pages = [own.get(kind, Page(kind=kind)).translated(museum.languages) for kind in Page.Kind.values]
        for page in pages:
            page.text = page.text or _standard_text(page.kind, museum, active_code())
        return self.page(request, "admin/corridors/pages.html", title=_("Pages"), pages=pages)

    def edit(self, request: HttpRequest, kind: str) -> Any:
        require(self.has_change_permission(request))
        museum = Museum.load()
        if request.method == "POST":
            lock(museum)  # The page may have no row to lock.
        languages = museum.languages
        page = Page.objects.filter(kind=kind).first() or Page(kind=kind)
        own = page.written_in = page.own_language(languages)
        standard = {code: _standard_text(kind, museum, code) for code in (own, *languages.offered)}
        _show_standard_wording(page, standard)
        form_class = with_conflict_check(with_translations(PageForm, request))
        form = form_class(request.POST or None, instance=page, label_suffix="")
        if form.is_valid() and page.translations and not page.text and not standard[own]:
            form.add_error("text", _("Write this too, or empty its translations."))
        if not form.is_valid():
            return self.page(request, "admin/corridors/page.html", title=str(page), form=form, page=page)
        _drop_standard_wording(page, standard)
        if page.is_written:
            page.save()
        else:
            Page.objects.filter(kind=kind).delete()
        messages.success(request, _("Saved “%s”.") % page)
        if page.is_written:
            warn_of_outdated(request, form)
        return redirect(list_url(Page))


def _standard_text(kind: str, museum: Museum, code: str) -> str:
    with translation.override(tag_of(code)):
        return default_text(kind, museum.translated(museum.languages))


def _show_standard_wording(page: Page, standard: dict[str, str]) -> None:
    """Each box then holds what visitors read in its language."""
    if not page.text:
        page.text = standard[page.written_in]
        for code in standard.keys() - {page.written_in, *page.translations}:
            page.set_translation("text", code, standard[code])


def _drop_standard_wording(page: Page, standard: dict[str, str]) -> None:
    """It is not stored while the original is standard, so that it goes on following the museum's name and settings."""
    if page.text in ("", standard[page.written_in]):
        page.text = ""
        for code in (code for code, text in standard.items() if page.translation("text", code) == text):
            page.set_translation("text", code, "")
