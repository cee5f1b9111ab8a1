"""The paintings' screens. enfilade.admin adds what they need of ratings and exhibitions, and registers them."""

import tempfile
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.models import QuerySet, prefetch_related_objects
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from museum import bulk_edits
from museum.admin.base import Context, confirmed_data
from museum.admin.display import badge, painting_label, thumbnail
from museum.admin.display import painting_url as painting_url
from museum.admin.painting_filters import NeedsFilter
from museum.admin.painting_form import PaintingForm
from museum.admin.pictures import UploadingAdmin
from museum.changes import changing_collection
from museum.duplicates import duplicates
from museum.images import BROWSER_CACHE_SECONDS, lookalikes
from museum.importing.exporting import export_workbook
from museum.models import Painting, Style
from museum.name_edits import style_called
from museum.search import filter_paintings

TONES: dict[str, str] = {Painting.Status.HUNG: "good", Painting.Status.DRAFT: "warning"}
# Plain SQL: Django's own logging takes seconds for a large selection, and on SQLite every rating waits for it.
_RECORD = """
    INSERT INTO django_admin_log
        (action_time, user_id, content_type_id, action_flag, change_message, object_id, object_repr)
    SELECT %s, %s, %s, %s, %s, CAST(id AS TEXT), SUBSTR(title, 1, 200) FROM museum_painting WHERE id IN ({ids})
"""


label = painting_label


class StyleChoice(forms.Form):
    style = forms.ModelChoiceField(Style.objects.all(), label=_("Style"), required=False, empty_label="–")
    new_style = forms.CharField(label=_("Or a new style"), max_length=255, required=False)
    remove = forms.BooleanField(label=_("Or remove their style"), required=False)

    def clean(self) -> None:
        if not self.errors and sum(map(bool, self.cleaned_data.values())) != 1:
            raise forms.ValidationError(_("Choose one of the three."))

    def chosen(self) -> Style | None:
        name = self.cleaned_data["new_style"]
        style: Style | None = self.cleaned_data["style"]
        return style_called(name) if name else style


class PaintingAdmin(UploadingAdmin):
    form = PaintingForm
    change_list_template = "admin/museum/paintings.html"
    change_form_template = "admin/museum/painting.html"
    when_empty = _("No paintings yet. Import a collection, or add one painting at a time.")
    list_display = ["work", "style_name", "status_badge"]
    list_filter = ["status", "style", "source", NeedsFilter]
    list_select_related = ()
    search_fields = ["search_text"]
    search_help_text = _("Title, artist, style, description or reference")
    ordering = ["-pk"]
    reading_actions = ["export"]
    overwriting_actions = ["publish", "withdraw", "set_style"]
    autocomplete_fields = ["artist", "style"]
    radio_fields = {"status": admin.HORIZONTAL}
    fieldsets = [
        (None, {"fields": ["image", "status"]}),
        (_("Label"), {"fields": ["title", "artist", "date", "style", "genre", "medium", "dimensions"]}),
        (_("Words"), {"fields": ["description", "alt_text"]}),
        (_("Rights"), {"fields": ["rights", "credit", "source_url", "largest_public_size"]}),
        (_("Numbers"), {"fields": ["year_from", "year_to", "height_cm", "width_cm", "ref"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Painting]:
        # Narrow rows and no joins keep sorting quick; `annotate_page` fetches the rest.
        paintings: QuerySet[Painting] = super().get_queryset(request)
        if request.resolver_match and request.resolver_match.url_name == "museum_painting_changelist":
            return paintings.only("title", "date", "status", "style_inferred", "artist", "style", "picture")
        return paintings

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return filter_paintings(queryset, search_term, by_ref=True), False

    def get_readonly_fields(self, request: HttpRequest, obj: Painting | None = None) -> list[str]:
        # The next import finds the painting by it.
        return ["ref"] if obj and obj.source_id else []

    def public_url(self, obj: Painting) -> str | None:
        return obj.get_absolute_url() if obj.status == Painting.Status.HUNG else None

    def annotate_page(self, rows: Sequence[Any]) -> None:
        prefetch_related_objects(rows, "picture", "artist", "style")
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
            self.say_withdrawn(request, 1)
        if "image" in form.changed_data and lookalikes([obj.pk]):
            notice = _("The museum has this picture already.")
            link = format_html('{} <a href="{}">{}</a>', notice, painting_url(obj.pk), _("Compare them"))
            self.message_user(request, link, messages.WARNING)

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
        self.record(request, published, _("Published."))
        if count or not lacking:
            message = ngettext("Published %d painting.", "Published %d paintings.", count)
            self.message_user(request, message % count, messages.SUCCESS)
        if lacking:
            message = ngettext(
                "%d painting has no image, so it was not published.",
                "%d paintings have no image, so they were not published.",
                lacking,
            )
            self.message_user(request, message % lacking, messages.WARNING)

    @admin.action(description=_("Withdraw"), permissions=["change"])
    def withdraw(self, request: HttpRequest, paintings: QuerySet[Painting]) -> None:
        withdrawn = bulk_edits.withdraw(paintings)
        self.record(request, withdrawn, _("Withdrawn."))
        self.say_withdrawn(request, len(withdrawn))

    def say_withdrawn(self, request: HttpRequest, count: int) -> None:
        message = ngettext(
            "Withdrew %(count)d painting, and kept its ratings. "
            "A browser that has shown it may keep its own copy of the image for %(hours)d hours.",
            "Withdrew %(count)d paintings, and kept their ratings. "
            "A browser that has shown them may keep its own copies of the images for %(hours)d hours.",
            count,
        )
        self.message_user(request, message % {"count": count, "hours": BROWSER_CACHE_SECONDS // 3600}, messages.SUCCESS)

    @admin.action(description=_("Set style…"), permissions=["change"])
    def set_style(self, request: HttpRequest, paintings: QuerySet[Painting]) -> HttpResponse | None:
        form = StyleChoice(confirmed_data(request), label_suffix="")
        if not form.is_valid():
            return self.confirmation_page(
                request, title=_("Set style"), button=_("Set style"), form=form, **self.preview(paintings)
            )
        with changing_collection():
            changed = bulk_edits.set_style(paintings, form.chosen())
        self.record(request, changed, _("Changed Style."))
        message = ngettext("Set the style of %d painting.", "Set the style of %d paintings.", len(changed))
        self.message_user(request, message % len(changed), messages.SUCCESS)
        return None

    @admin.action(description=_("Export"), permissions=["view"])
    def export(self, request: HttpRequest, paintings: QuerySet[Painting]) -> FileResponse:
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
        export_workbook(file, paintings)
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename="paintings.xlsx")

    def record(self, request: HttpRequest, paintings: Sequence[int], message: object, flag: int = CHANGE) -> None:
        """Put a bulk change in each painting's history."""
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        entry = [now, request.user.pk, ContentType.objects.get_for_model(Painting).pk, flag, str(message)]
        with connection.cursor() as cursor:
            for start in range(0, len(paintings), bulk_edits.BATCH):
                batch = paintings[start : start + bulk_edits.BATCH]
                cursor.execute(_RECORD.format(ids=", ".join(["%s"] * len(batch))), [*entry, *batch])

    def preview(self, paintings: QuerySet[Painting]) -> Context:
        """For a page that asks about these paintings."""
        first = paintings.prefetch_related("picture")[:12]
        return {"painting_count": paintings.count(), "thumbnails": [thumbnail(one.picture) for one in first]}
