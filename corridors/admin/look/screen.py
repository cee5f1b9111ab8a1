from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from corridors.admin.look.form import PICTURES, LookForm
from corridors.admin.look.preview import preview_page, remarks_on
from museum.admin.base import Context, SingleRowAdmin, confirmed_data, require
from museum.admin.display import list_url
from museum.admin.guards import lock
from museum.admin.pictures import UploadingAdmin
from museum.admin.resubmission import once
from museum.admin.translation_boxes import with_translations
from museum.languages import own_name
from museum.models import Look
from museum.models.look import COLOUR_FIELDS, DESIGN_FIELDS, WORD_FIELDS

SECTIONS = [
    (_("Colours"), ["scheme", *COLOUR_FIELDS, "plain_walls"]),
    (_("Type and shapes"), ["typefaces", "square"]),
    (_("Logos"), ["light_image", "remove_logo", "dark_image", "remove_dark_logo", "hide_name"]),
    (None, ["icon_image", "remove_icon"]),
    (_("Lobby"), ["headline", "paintings"]),
    (_("Links"), ["menu_links", "footer_links"]),
    (_("Rating scale"), ["scale", *WORD_FIELDS]),
]


class ResetForm(forms.Form):
    everything = forms.BooleanField(
        label=_("Also remove the logos, the icon, the headline, the covers, the links and the rating words"),
        required=False,
    )


@admin.register(Look)
class LookAdmin(SingleRowAdmin, UploadingAdmin):
    form = LookForm
    change_form_template = "admin/corridors/look.html"
    lede = _("Make the museum your own. Visitors see nothing of it until you save.")
    takes_logos = True

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("preview/", guard(self.preview), name="museum_look_preview"),
            path("reset/", guard(once(self.reset)), name="museum_look_reset"),
            *super().get_urls(),
        ]

    def get_fieldsets(self, request: HttpRequest, obj: Look | None = None) -> Any:
        if not self.has_change_permission(request):  # The preview shows the rest.
            return [(None, {"fields": Look.translated_fields})]
        return [(heading, {"fields": fields}) for heading, fields in SECTIONS]

    def view_on_site(self, obj: Look) -> str:
        return reverse("lobby")

    def render_change_form(self, request: HttpRequest, context: Context, *args: Any, **kwargs: Any) -> HttpResponse:
        look, languages = context["original"], context["original"].museum.languages
        context["remarks"] = [] if context["errors"] else remarks_on(look)
        context["preview_languages"] = [(code, own_name(code)) for code in languages.offered if languages.further]
        return super().render_change_form(request, context, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Look) -> HttpResponse:
        messages.success(request, _("The look is saved, and visitors see it now."))
        return redirect(list_url(Look))

    def preview(self, request: HttpRequest) -> HttpResponse:
        """The page for the form's frame. A script gets it as JSON, with what has changed in the form."""
        is_posted = request.method == "POST"
        require(self.has_change_permission(request) if is_posted else self.has_view_permission(request))
        look, errors = Look.load(), []
        if is_posted:
            form = with_translations(LookForm, request)(request.POST, request.FILES, instance=look)
            errors = [f"{capfirst(box.label)}: {error}" for box in form for error in box.errors]
        shown = request.POST.get("preview_page", ""), request.POST.get("preview_language", "")
        page = "" if errors else preview_page(request, look, *shown)
        if is_posted and request.headers.get("X-Requested-With") == "fetch":
            return JsonResponse(
                {"page": page, "errors": errors, "remarks": [] if errors else remarks_on(look)} | _changes(form)
            )
        policy = settings.CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
        return HttpResponse(
            page or render_to_string("admin/corridors/look_errors.html", {"errors": errors}),
            headers={"Content-Security-Policy": policy, "X-Frame-Options": "SAMEORIGIN"},
        )

    def reset(self, request: HttpRequest) -> HttpResponse:
        require(self.has_change_permission(request))
        form, title = ResetForm(confirmed_data(request), label_suffix=""), _("Go back to the standard look")
        if not form.is_valid():
            lede = _("The colours, typefaces and shapes will be as they were at first.")
            return self.confirmation(request, title=title, lede=lede, button=title, form=form)
        lock(Look.load())
        look = Look.load()
        if form.cleaned_data["everything"]:
            look = Look(museum=look.museum)
            look.logo = None
        for name in DESIGN_FIELDS:
            setattr(look, name, getattr(Look(), name))
        look.save()
        self.log_change(request, look, str(title))
        return self.response_change(request, look)


def _changes(form: forms.BaseForm) -> dict[str, dict[str, str]]:
    """An upload's input comes back with the stored picture, so that the file is sent only once."""
    stored = [form[name] for name in PICTURES.values() if name in form.files and name not in form.errors]
    hints = {box.auto_id: box.field.widget.attrs.get("placeholder") for box in form}
    return {
        "inputs": {box.auto_id: str(box) for box in stored},
        "placeholders": {name: str(hint) for name, hint in hints.items() if hint},
    }
