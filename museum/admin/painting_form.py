"""The form for one painting."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.admin.widgets import AdminTextareaWidget
from django.utils.translation import gettext_lazy as _

from museum import maker_edits
from museum.admin.base import MultilineField
from museum.admin.edit_conflicts import opened_with
from museum.admin.image_use import ImageUseField
from museum.admin.images import ImagesField, image_rows, set_further_images
from museum.admin.makers import MakersField, maker_rows, makers_of
from museum.admin.rich_text import RichTextInput
from museum.admin.subjects import SubjectsField
from museum.licences import is_copyright
from museum.models import ImageUse, LabelField, Painting
from museum.models.fields import CATALOGUE_FIELDS
from museum.name_edits import subject_called

# A label field's box is named with this and the field's id.
LABEL = "label_"


class PaintingForm(forms.ModelForm):  # type: ignore[type-arg]
    images = ImagesField(label=_("Image"))
    without_image = forms.BooleanField(
        label=_("Publish without an image"),
        required=False,
        help_text=_("Visitors find it by search and under its makers. It hangs in no corridor."),
    )
    makers = MakersField(label=_("Artist"))
    subjects = SubjectsField(label=_("Subjects"), help_text=Painting._meta.get_field("subjects").help_text)
    image_use = ImageUseField(initial=ImageUse.OPEN)
    # Set once a copyright notice has made its image use restricted.
    restricted_by_notice = False

    class Meta:
        widgets = {"description": RichTextInput}
        help_texts = {
            "status": _("Visitors see published paintings only. A withdrawn one keeps its ratings."),
            "ref": _("The number by which imports and exports know it."),
            "rights": _("The notice, such as “Public domain”. A new copyright notice makes an open image restricted."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        painting = self.instance
        self.initial["images"], self.initial["makers"] = image_rows(painting), maker_rows(painting.makers)
        self.initial["subjects"] = [str(subject) for subject in self.initial.get("subjects", [])]
        self.initial.update({LABEL + key: text for key, text in painting.label_values.items()})
        self.initial["without_image"] = painting.status == Painting.Status.PUBLISHED and not painting.picture
        if not painting.pk:
            self.initial["status"] = Painting.Status.PUBLISHED
        for field in CATALOGUE_FIELDS:
            # A one-line box would drop the line breaks of an imported value.
            if field.one_line and field.name in self.fields and "\n" not in field.value_of(painting):
                self.fields[field.name].widget = forms.TextInput({"class": "vTextField"})
        if painting.style_inferred and "style" in self.fields:
            self.fields["style"].help_text = _("Inferred from the description. A style that you choose replaces it.")
        self._keep_newer_labels()

    def _keep_newer_labels(self) -> None:
        """A label field that was added after the form was opened has no box in it, and is not emptied."""
        if self.is_bound:
            self.data = data = self.data.copy()  # type: ignore[attr-defined]
            for name in self.fields:
                if name.startswith(LABEL):
                    data.setdefault(name, self.initial.get(name, ""))

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, changed = self.cleaned_data, set(self.changed_data)
        has_image = data.get("images") if "images" in changed else self.instance.picture
        is_meant = has_image or data.get("without_image") or "images" in self.errors
        if data.get("status") == Painting.Status.PUBLISHED and not is_meant:
            self.add_error("images", _("Choose an image, save this as a draft, or tick “Publish without an image”."))
        for field in CATALOGUE_FIELDS:
            if field.derives and field.name in changed & data.keys() and changed.isdisjoint(field.derives.names):
                data.update(field.derives.values(data[field.name]))
        for name in ("height_cm", "width_cm"):
            if data.get(name) is not None and data[name] <= 0:
                self.add_error(name, _("Enter a size above zero, or leave it empty."))
        self._show_unsaved_labels()
        left_open = data.get("image_use") == ImageUse.OPEN and "image_use" not in changed
        if left_open and is_copyright(data.get("rights", "")) and not is_copyright(self.instance.rights):
            data["image_use"], self.restricted_by_notice = ImageUse.RESTRICTED, True
        return data

    def _show_unsaved_labels(self) -> None:
        """What was typed for a label field that has been deleted since the form was opened."""
        for name, opened in opened_with(self.data).items():
            typed = self.data.get(name, "") if name.startswith(LABEL) and name not in self.fields else ""
            if typed.strip() and typed.split() != (opened or "").split():
                message = _("A label field was deleted meanwhile. Copy what you typed in it, and save again: “%s”")
                self.add_error(None, message % typed)

    def save(self, commit: bool = True) -> Any:
        painting, data = self.instance, self.cleaned_data
        if "images" in self.changed_data:
            painting.picture, painting.image_caption = data["images"][0] if data["images"] else (None, "")
        labels = {name.removeprefix(LABEL): text for name, text in data.items() if name.startswith(LABEL)}
        painting.label_values = {key: text for key, text in labels.items() if text}
        return super().save(commit)

    def new_artists(self) -> list[str]:
        """The names that `save_related` will add."""
        rows = self.cleaned_data["makers"] if "makers" in self.changed_data else []
        return list(dict.fromkeys(name for name, *_parts in rows if not maker_edits.artists_meant(name)))

    def save_related(self) -> None:
        """Only here are new names added, so that a form which is refused adds none."""
        painting, data = self.instance, self.cleaned_data
        data["subjects"] = [subject_called(name) for name in data["subjects"]]
        self.save_m2m()
        if "images" in self.changed_data:
            set_further_images(painting, data["images"][1:])
        if "makers" in self.changed_data:
            maker_edits.set_makers({painting.pk: makers_of(data["makers"])})


def label_boxes(label_fields: Iterable[LabelField]) -> dict[str, forms.Field]:
    return {
        f"{LABEL}{field.pk}": MultilineField(
            label=field.name,
            required=False,
            help_text="" if field.public else _("Visitors do not see this."),
            widget=AdminTextareaWidget({"rows": 1}),
        )
        for field in label_fields
    }
