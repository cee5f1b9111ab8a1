"""The paintings' screens. enfilade.admin adds what they need of ratings and exhibitions, and registers them."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from museum import bulk_edits
from museum.admin.base import Context, TableFilter, confirmed_data
from museum.admin.display import badge, painting_label, painting_url, thumbnail
from museum.admin.painting_form import PaintingForm
from museum.admin.pictures import UploadingAdmin
from museum.admin.subjects import SubjectChoice, SubjectFilter
from museum.changes import changing_collection
from museum.duplicates import duplicates
from museum.images import BROWSER_CACHE_SECONDS, lookalikes
from museum.importing.exporting import export_response
from museum.models import Painting, Style
from museum.models.fields import Section, names_in
from museum.name_edits import style_called, subject_called
from museum.search.filters import filter_paintings

TONES: dict[str, str] = {Painting.Status.PUBLISHED: "good", Painting.Status.DRAFT: "warning"}


class NeedsFilter(TableFilter):
    title, parameter_name = _("needs"), "needs"
    OPTIONS = {
        "image": (_("An image"), lambda rows: rows.filter(picture=None)),
        "artist": (_("An artist"), lambda rows: rows.filter(artist=None)),
        "style": (_("A style"), lambda rows: rows.filter(style=None)),
        "confirming": (_("Its inferred style confirmed"), lambda rows: rows.filter(style_inferred=True)),
        "subject": (_("A subject"), lambda rows: rows.filter(subjects=None)),
        "year": (_("A year"), lambda rows: rows.filter(year_from=None, year_to=None)),
        "alt": (_("Alt text"), lambda rows: rows.filter(alt_text="")),
        "comparing": (_("Comparing with its lookalike"), lambda rows: rows.filter(pk__in=duplicates())),
    }


class StyleChoice(forms.Form):
    style = forms.ModelChoiceField(Style.objects.all(), label=_("Style"), required=False, empty_label="–")
    new_style = forms.CharField(label=_("Or a new style"), max_length=255, required=False)
    remove = forms.BooleanField(label=_("Or remove their style"), required=False)

    def clean(self) -> None:
        if not self.errors and sum(map(bool, self.cleaned_data.values())) != 1:
            raise forms.ValidationError(_("Choose one of the three."))

    def chosen(self) -> Style | None:
        name = self.cleaned_data["new_style"]
        return style_called(name) if name else self.cleaned_data.get("style")


class PaintingAdmin(UploadingAdmin):
    form = PaintingForm
    change_list_template = "admin/museum/paintings.html"
    change_form_template = "admin/museum/painting.html"
    when_empty = _("No paintings yet. Import a collection, or add one painting at a time.")
    list_filter = ["status", "style", SubjectFilter, "source", NeedsFilter]
    list_select_related = ["picture", "artist", "style"]
    search_fields = ["title"]
    search_help_text = _("Any word or number on the label")
    ordering = ["-pk"]
    reading_actions = ["export"]
    overwriting_actions = ["publish", "withdraw", "set_style"]
    autocomplete_fields = ["artist", "style"]
    radio_fields = {"status": admin.HORIZONTAL}
    fieldsets = [
        (None, {"fields": ["image", "status"]}),
        (_("Label"), {"fields": [*names_in(Section.LABEL)]}),
        (_("Object"), {"fields": [*names_in(Section.OBJECT)]}),
        (_("Words"), {"fields": [*names_in(Section.WORDS)]}),
        (_("Rights"), {"fields": [*names_in(Section.RIGHTS), "largest_public_size"]}),
        (_("Numbers"), {"fields": [*names_in(Section.NUMBERS), "ref"]}),
    ]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        found, vars(request)["corrected_search"] = filter_paintings(queryset, search_term)
        return found, False

    def get_readonly_fields(self, request: HttpRequest, obj: Painting | None = None) -> list[str]:
        # The next import finds the painting by it.
        return ["ref"] if obj and obj.source_id else []

    def view_on_site(self, obj: Painting) -> str | None:
        return obj.get_absolute_url() if obj.status == Painting.Status.PUBLISHED else None

    def annotate_page(self, rows: Sequence[Any]) -> None:
        repeated = set(duplicates())
        for row in rows:
            row.has_lookalike = row.pk in repeated

    def render_change_form(self, request: HttpRequest, context: Context, *args: Any, **kwargs: Any) -> HttpResponse:
        if painting := context["original"]:
            alike = Painting.objects.labelled().filter(pk__in=lookalikes([painting.pk]).get(painting.pk, []))
            context["lookalikes"] = format_html_join(
                "",
                '<li><a href="{}">{}</a>{}</li>',
                ((painting_url(other.pk), painting_label(other), self.status_badge(other)) for other in alike),
            )
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Painting, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "status" in form.changed_data and obj.status == Painting.Status.WITHDRAWN:
            self.report_withdrawn(request, 1)
        if "image" in form.changed_data and lookalikes([obj.pk]):
            notice = _("The museum has this picture already.")
            link = format_html('{} <a href="{}">{}</a>', notice, painting_url(obj.pk), _("Compare them"))
            messages.warning(request, link)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        # Only here, so that a form which is refused makes no new subject.
        with changing_collection():
            form.cleaned_data["subjects"] = [subject_called(name) for name in form.cleaned_data["subjects"]]
            super().save_related(request, form, formsets, change)

    @admin.display(description=_("painting"), ordering="title")
    def work(self, painting: Painting) -> str:
        return painting_label(painting)

    @admin.display(description=_("style"), ordering="style__key")
    def style_name(self, painting: Painting) -> str | None:
        if painting.style and painting.style_inferred:
            return format_html("{}<small>{}</small>", painting.style, _("inferred"))
        return painting.style.name if painting.style else None

    @admin.display(description=_("status"), ordering="status")
    def status_badge(self, painting: Painting) -> str:
        lookalike = badge(_("Lookalike"), "warning") if getattr(painting, "has_lookalike", False) else ""
        return format_html("{} {}", badge(painting.get_status_display(), TONES.get(painting.status, "")), lookalike)

    @admin.action(description=_("Publish"), permissions=["change"])
    def publish(self, request: HttpRequest, paintings: QuerySet[Painting]) -> None:
        lacking = paintings.filter(picture=None).count()
        count = len(published := bulk_edits.publish(paintings))
        self.log_changes(request, published, _("Published."))
        if count or not lacking:
            messages.success(request, ngettext("Published %d painting.", "Published %d paintings.", count) % count)
        if lacking:
            message = ngettext(
                "%d painting has no image, so it was not published.",
                "%d paintings have no image, so they were not published.",
                lacking,
            )
            messages.warning(request, message % lacking)

    @admin.action(description=_("Withdraw"), permissions=["change"])
    def withdraw(self, request: HttpRequest, paintings: QuerySet[Painting]) -> None:
        withdrawn = bulk_edits.withdraw(paintings)
        self.log_changes(request, withdrawn, _("Withdrawn."))
        self.report_withdrawn(request, len(withdrawn))

    def report_withdrawn(self, request: HttpRequest, count: int) -> None:
        message = ngettext(
            "Withdrew %(count)d painting, and kept its ratings. "
            "A browser that has shown it may keep its own copy of the image for %(hours)d hours.",
            "Withdrew %(count)d paintings, and kept their ratings. "
            "A browser that has shown them may keep its own copies of the images for %(hours)d hours.",
            count,
        )
        messages.success(request, message % {"count": count, "hours": BROWSER_CACHE_SECONDS // 3600})

    @admin.action(description=_("Set style…"), permissions=["change"])
    def set_style(self, request: HttpRequest, paintings: QuerySet[Painting]) -> HttpResponse | None:
        form = StyleChoice(confirmed_data(request), label_suffix="")
        if not form.is_valid():
            title = _("Set style")
            return self.confirmation(request, title=title, button=title, form=form, **self.preview(paintings))
        changed = bulk_edits.set_style(paintings, form.chosen())
        self.log_changes(request, changed, _("Changed Style."))
        message = ngettext("Set the style of %d painting.", "Set the style of %d paintings.", len(changed))
        messages.success(request, message % len(changed))
        return None

    @admin.action(description=_("Subjects…"), permissions=["change"])
    def set_subjects(self, request: HttpRequest, paintings: QuerySet[Painting]) -> HttpResponse | None:
        form = SubjectChoice(confirmed_data(request), paintings)
        if not form.is_valid():
            title = _("Add or take away subjects")
            return self.confirmation(request, title=title, button=_("Save"), form=form, **self.preview(paintings))
        changed = form.save()
        self.log_changes(request, changed, _("Changed Subjects."))
        message = ngettext(
            "Changed the subjects of %d painting.", "Changed the subjects of %d paintings.", len(changed)
        )
        messages.success(request, message % len(changed))
        return None

    @admin.action(description=_("Export"), permissions=["view"])
    def export(self, request: HttpRequest, paintings: QuerySet[Painting]) -> FileResponse:
        return export_response("paintings.xlsx", paintings)

    @staticmethod
    def log_changes(request: HttpRequest, paintings: Sequence[int], message: object) -> None:
        """Put a bulk change in each painting's history."""
        for batch in bulk_edits.in_batches(paintings):
            LogEntry.objects.log_actions(str(request.user.pk), batch.only("title"), CHANGE, str(message))

    def preview(self, paintings: QuerySet[Painting]) -> Context:
        """The strip of thumbnails on an action's intermediate page."""
        first = paintings.select_related("picture")[:12]
        return {"painting_count": paintings.count(), "thumbnails": [thumbnail(one.picture) for one in first]}
