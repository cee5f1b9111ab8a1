"""The paintings' screens. enfilade.admin adds what they need of ratings and exhibitions, and registers them."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet, prefetch_related_objects
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from museum import bulk_edits
from museum.admin import painting_filters as filters
from museum.admin.base import Context, confirmed_data
from museum.admin.display import badge, list_url, log_paintings, painting_label, painting_url, thumbnail
from museum.admin.image_use import ImageUseChoice, browsers_keep_copies, warn_of_withheld_pictures
from museum.admin.kept_out import KeptOutFilter
from museum.admin.painting_form import PaintingForm, label_boxes
from museum.admin.pictures import UploadingAdmin
from museum.admin.subjects import SubjectChoice, SubjectFilter
from museum.changes import changing_collection
from museum.duplicates import duplicates
from museum.images import BROWSER_CACHE_SECONDS, lookalikes
from museum.importing.exporting import export_response
from museum.models import ImageUse, LabelField, Painting, Style
from museum.models.fields import Section, names_in
from museum.models.makers import byline
from museum.name_edits import style_called
from museum.search.filters import filter_paintings

TONES: dict[str, str] = {Painting.Status.PUBLISHED: "good", Painting.Status.DRAFT: "warning"}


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


def _label_boxes(request: HttpRequest) -> dict[str, forms.Field]:
    """Read once for each request, so that its form and its sections agree."""
    if "label_boxes" not in vars(request):
        vars(request)["label_boxes"] = label_boxes(LabelField.objects.all())
    boxes: dict[str, forms.Field] = vars(request)["label_boxes"]
    return boxes


class PaintingAdmin(UploadingAdmin):
    form = PaintingForm
    change_list_template = "admin/museum/paintings.html"
    change_form_template = "admin/museum/painting.html"
    when_empty = _("No paintings yet. Import a collection, or add one painting at a time.")
    list_filter = [
        filters.StatusFilter,
        filters.ArtistFilter,
        "style",
        SubjectFilter,
        filters.ObjectTypeFilter,
        filters.ImageUseFilter,
        filters.OnViewFilter,
        KeptOutFilter,
        ("source", filters.SourceFilter),
        filters.NeedsFilter,
    ]
    list_select_related = ["picture", "artist", "style"]
    search_fields = ["title"]
    search_help_text = _("Any word or number on the label")
    ordering = ["-pk"]
    reading_actions = ["export"]
    overwriting_actions = ["publish", "withdraw", "set_style", "set_image_use", "keep_out"]
    autocomplete_fields = ["style"]
    radio_fields = {"status": admin.HORIZONTAL}

    def get_fieldsets(self, request: HttpRequest, obj: Painting | None = None) -> Any:
        label = ["makers" if name == "artist" else name for name in names_in(Section.LABEL)]
        about_object = names_in(Section.OBJECT)
        is_unused = not obj or all(getattr(obj, name) in ("", None) for name in about_object)
        boxes = list(_label_boxes(request))
        if boxes and obj and not self.has_change_permission(request):
            boxes = ["label_texts"]
        sections = [
            (None, {"fields": ["images", "status", "without_image", "kept_out"]}),
            (_("Label"), {"fields": label}),
            (_("Object, provenance and room"), {"fields": about_object, "classes": ["collapse"] if is_unused else []}),
            (_("Label fields"), {"fields": boxes}),
            (_("Words"), {"fields": names_in(Section.WORDS)}),
            (_("Rights"), {"fields": [*names_in(Section.RIGHTS), "largest_public_size"]}),
            (_("Numbers"), {"fields": [*names_in(Section.NUMBERS), "ref"]}),
        ]
        return [(heading, section) for heading, section in sections if section["fields"]]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = type("PaintingForm", (PaintingForm,), dict(_label_boxes(request)))
        return super().get_form(request, obj, change, form=form, **kwargs)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        found, vars(request)["corrected_search"] = filter_paintings(queryset, search_term)
        return found, False

    def get_readonly_fields(self, request: HttpRequest, obj: Painting | None = None) -> list[str]:
        # The next import finds the painting by it.
        return ["ref"] if obj and obj.source_id else []

    def view_on_site(self, obj: Painting) -> str | None:
        return obj.get_absolute_url() if obj.status == Painting.Status.PUBLISHED else None

    def annotate_page(self, rows: Sequence[Any]) -> None:
        prefetch_related_objects(rows, "further_makers__artist")
        repeated = set(duplicates())
        for row in rows:
            row.has_lookalike = row.pk in repeated

    def render_change_form(self, request: HttpRequest, context: Context, *args: Any, **kwargs: Any) -> HttpResponse:
        if painting := context["original"]:
            ids = lookalikes([painting.pk]).get(painting.pk, [])
            alike = Painting.objects.labelled().with_makers().filter(pk__in=ids)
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
        if form.restricted_by_notice:
            messages.info(request, _("Its rights are a copyright notice, so its image use is now Restricted."))
        if "images" in form.changed_data and lookalikes([obj.pk]):
            notice = _("The museum has this picture already.")
            link = format_html('{} <a href="{}">{}</a>', notice, painting_url(obj.pk), _("Compare them"))
            messages.warning(request, link)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        for name in form.new_artists():
            messages.info(request, _("“%s” is new among the museum’s artists.") % name)
        with changing_collection():
            form.save_related()
        if form.instance.image_use == ImageUse.WITHHELD:
            warn_of_withheld_pictures(request)

    # These three stand in for the form's own fields, for staff who may only look.
    @admin.display(description=_("Image"))
    def images(self, painting: Painting) -> str:
        return thumbnail(painting.picture)

    @admin.display(description=_("Artist"))
    def makers(self, painting: Painting) -> str:
        return byline(painting.makers)

    @admin.display(description=_("texts"))
    def label_texts(self, painting: Painting) -> str:
        texts = ((field, painting.label_values.get(str(field.pk))) for field in LabelField.objects.all())
        return "\n".join(f"{field}: {text}" for field, text in texts if text)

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
        status = badge(painting.get_status_display(), TONES.get(painting.status, ""))
        use = badge(painting.get_image_use_display()) if painting.image_use != ImageUse.OPEN else ""
        kept_out = badge(_("Kept out")) if painting.kept_out else ""
        return format_html("{} {} {} {}", status, use, kept_out, lookalike)

    @admin.action(description=_("Publish"), permissions=["change"])
    def publish(self, request: HttpRequest, paintings: QuerySet[Painting]) -> HttpResponse | None:
        """Those without an image are published only if they are chosen alone, and after asking."""
        hidden = paintings.exclude(status=Painting.Status.PUBLISHED)
        is_meant = confirmed_data(request) is not None
        lacking = 0 if is_meant else hidden.filter(picture=None).count()
        if lacking and lacking == hidden.count():
            title = _("Publish without an image")
            lede = _(
                "Visitors will find these by search and under their makers. "
                "They hang in no corridor until they have an image."
            )
            return self.confirmation(request, title=title, lede=lede, button=title, **self.preview(hidden))
        count = len(published := bulk_edits.publish(paintings, without_image=is_meant))
        log_paintings(request, published, _("Published."))
        messages.success(request, ngettext("Published %d painting.", "Published %d paintings.", count) % count)
        if lacking:
            message = ngettext(
                "%d painting has no image, so it was not published. To publish it without one, choose it alone.",
                "%d paintings have no image, so they were not published. To publish them without, choose them alone.",
                lacking,
            )
            link = list_url(Painting, needs="image"), _("Show those without an image")
            messages.warning(request, format_html('{} <a href="{}">{}</a>', message % lacking, *link))
        return None

    @admin.action(description=_("Withdraw"), permissions=["change"])
    def withdraw(self, request: HttpRequest, paintings: QuerySet[Painting]) -> None:
        withdrawn = bulk_edits.withdraw(paintings)
        log_paintings(request, withdrawn, _("Withdrawn."))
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
        log_paintings(request, changed, _("Changed Style."))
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
        log_paintings(request, changed, _("Changed Subjects."))
        message = ngettext(
            "Changed the subjects of %d painting.", "Changed the subjects of %d paintings.", len(changed)
        )
        messages.success(request, message % len(changed))
        return None

    @admin.action(description=_("Image use…"), permissions=["change"])
    def set_image_use(self, request: HttpRequest, paintings: QuerySet[Painting]) -> HttpResponse | None:
        form = ImageUseChoice(confirmed_data(request), label_suffix="")
        if not form.is_valid():
            title, lede = _("Set image use"), browsers_keep_copies()
            return self.confirmation(
                request, title=title, lede=lede, button=title, form=form, **self.preview(paintings)
            )
        changed = bulk_edits.set_image_use(paintings, form.cleaned_data["image_use"])
        log_paintings(request, changed, _("Changed Image use."))
        message = ngettext("Set the image use of %d painting.", "Set the image use of %d paintings.", len(changed))
        messages.success(request, message % len(changed))
        if form.cleaned_data["image_use"] == ImageUse.WITHHELD:
            warn_of_withheld_pictures(request)
        return None

    @admin.action(description=_("Export"), permissions=["view"])
    def export(self, request: HttpRequest, paintings: QuerySet[Painting]) -> FileResponse:
        return export_response("paintings.xlsx", paintings)

    def preview(self, paintings: QuerySet[Painting]) -> Context:
        """The strip of thumbnails on an action's intermediate page."""
        first = paintings.select_related("picture")[:12]
        return {"painting_count": paintings.count(), "thumbnails": [thumbnail(one.picture) for one in first]}
