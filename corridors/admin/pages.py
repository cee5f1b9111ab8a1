"""The About, privacy and legal pages. One that has no row shows the standard wording."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, re_path
from django.utils.translation import gettext_lazy as _

from corridors.models import Page
from corridors.views.text_pages import default_text
from museum.admin.base import Context, FixedRowsAdmin, MultilineField, require
from museum.admin.display import list_url
from museum.admin.edit_conflicts import with_conflict_check
from museum.admin.guards import lock
from museum.admin.resubmission import once
from museum.models import Museum


class PageForm(forms.Form):
    text = MultilineField(
        label=_("Text"),
        widget=forms.Textarea({"rows": 18}),
        required=False,
        help_text=_(
            "Plain text, with an empty line between paragraphs. A short line with no full stop becomes a heading, and "
            "a web address becomes a link. Empty the box to restore the standard wording."
        ),
    )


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
        own, museum = {page.kind: page for page in Page.objects.all()}, Museum.load()
        pages = [own.get(kind) or Page(kind=kind, text=default_text(kind, museum)) for kind in Page.Kind.values]
        return self.page(request, "admin/corridors/pages.html", title=_("Pages"), pages=pages)

    def edit(self, request: HttpRequest, kind: str) -> Any:
        require(self.has_change_permission(request))
        museum = Museum.load()
        if request.method == "POST":
            lock(museum)  # The page may have no row to lock.
        standard = default_text(kind, museum).strip()
        page = Page.objects.filter(kind=kind).first() or Page(kind=kind, text=standard)
        form = with_conflict_check(PageForm)(request.POST or None, initial={"text": page.text}, label_suffix="")
        if not form.is_valid():
            return self.page(request, "admin/corridors/page.html", title=str(page), form=form, page=page)
        # Unchanged standard wording is not stored, so that it goes on following the museum's name and settings.
        if form.cleaned_data["text"] in ("", standard):
            Page.objects.filter(kind=kind).delete()
        else:
            Page.objects.update_or_create(kind=kind, defaults=form.cleaned_data)
        messages.success(request, _("Saved “%s”.") % page)
        return redirect(list_url(Page))
