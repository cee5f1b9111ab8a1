"""The screen on which a curator lists the sites that may frame the museum, and copies a snippet for them."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from corridors.embedding.origins import origins_in
from corridors.embedding.plan import framed_plan
from corridors.embedding.snippets import TRAINING, choices, snippet_of
from corridors.kinds import FOR_YOU
from corridors.middleware import shared_plan_of
from corridors.models import ListedSite
from museum.admin.base import Context, CuratorAdmin, require
from museum.admin.guards import lock
from museum.admin.resubmission import once
from museum.languages import name_of
from museum.models import Museum


class SiteForm(forms.Form):
    address = forms.CharField(
        label=_("Add a site"),
        max_length=2000,
        widget=forms.TextInput({"placeholder": "www.example.org", "inputmode": "url", "autocapitalize": "none"}),
        help_text=_("Type its name, or paste the address of any of its pages."),
    )

    def clean_address(self) -> list[str]:
        origins = origins_in(self.cleaned_data["address"])
        if ListedSite.objects.exclude(origin__in=origins).count() + len(origins) > ListedSite.MOST:
            message = _("The list holds at most %(count)d addresses. Remove some first.")
            raise forms.ValidationError(message % {"count": ListedSite.MOST})
        return origins


class SnippetForm(forms.Form):
    show = forms.ChoiceField(
        label=_("What to show"), error_messages={"invalid_choice": _("That is no longer on show. Choose another.")}
    )
    language = forms.ChoiceField(label=_("Language"))


@admin.register(ListedSite)
class WebsiteAdmin(CuratorAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path("", self.admin_site.admin_view(once(self.changelist_view)), name="corridors_listedsite_changelist")
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        require(self.has_view_or_change_permission(request))
        form = SiteForm(request.POST or None, label_suffix="")
        if request.method == "POST" and (
            self._remove(request) if "remove" in request.POST else self._add(request, form)
        ):
            return redirect(request.get_full_path())
        sites = list(ListedSite.objects.all())
        return self.page(
            request,
            "admin/corridors/website.html",
            title=_("Your website"),
            form=form,
            sites=sites,
            can_add=self.has_add_permission(request),
            can_remove=self.has_delete_permission(request),
            **(_snippet_context(request) if sites else {}),
        )

    def _add(self, request: HttpRequest, form: SiteForm) -> bool:
        require(self.has_add_permission(request))
        lock(Museum(pk=1))
        if not form.is_valid():
            return False
        for origin in form.cleaned_data["address"]:
            ListedSite.objects.get_or_create(origin=origin)
            messages.success(request, _("Added %(site)s to the list.") % {"site": origin})
        return True

    def _remove(self, request: HttpRequest) -> bool:
        require(self.has_delete_permission(request))
        for site in ListedSite.objects.all():
            if site.origin == request.POST["remove"]:
                site.delete()
                messages.success(request, _("Took %(site)s off the list.") % {"site": site})
        return True


def _snippet_context(request: HttpRequest) -> dict[str, Any]:
    plan = shared_plan_of(request)
    offered = plan.languages.offered
    form = SnippetForm({"show": TRAINING, "language": plan.languages.main} | request.GET.dict(), label_suffix="")
    fields: Any = form.fields
    fields["show"].choices = choices(plan)
    fields["language"].choices = [(code, name_of(code)) for code in offered]
    if len(offered) == 1:
        form.data = {**form.data, "language": plan.languages.main}
        fields["language"].widget = forms.HiddenInput()
    if not form.is_valid():
        return {"chooser": form}
    shown = form.cleaned_data["show"]
    slug = FOR_YOU if shown == TRAINING else shown
    in_frames = framed_plan(plan).corridors.get(slug)
    return {
        "chooser": form,
        "snippet": snippet_of(request, plan, shown, form.cleaned_data["language"]),
        "left_out": plan.corridors[slug].size - (in_frames.size if in_frames else 0),
        "is_public": settings.HTTPS,
    }
