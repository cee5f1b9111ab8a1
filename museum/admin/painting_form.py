"""The form for one painting."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from museum.admin.pictures import PictureField
from museum.admin.subjects import SubjectsField
from museum.models import Painting
from museum.models.fields import CATALOGUE_FIELDS


class PaintingForm(forms.ModelForm):  # type: ignore[type-arg]
    image = PictureField(label=_("Image"), required=False)
    subjects = SubjectsField(label=_("Subjects"), help_text=Painting._meta.get_field("subjects").help_text)

    class Meta:
        help_texts = {
            "status": _("Visitors see published paintings only. A withdrawn one keeps its ratings."),
            "ref": _("Your own number for it, such as an accession number."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["image"] = self.instance.picture
        self.initial["subjects"] = [str(subject) for subject in self.initial["subjects"]] if self.instance.pk else []
        if not self.instance.pk:
            self.initial["status"] = Painting.Status.PUBLISHED
        for field in CATALOGUE_FIELDS:
            # A one-line box would drop the line breaks of an imported value.
            if field.one_line and field.name in self.fields and "\n" not in field.value_of(self.instance):
                self.fields[field.name].widget = forms.TextInput({"class": "vTextField"})
        if self.instance.style_inferred and "style" in self.fields:
            self.fields["style"].help_text = _("Inferred from the description. A style that you choose replaces it.")

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, painting = self.cleaned_data, self.instance
        painting.picture = data.get("image") or painting.picture
        if data.get("status") == Painting.Status.PUBLISHED and not painting.picture and "image" not in self.errors:
            self.add_error("image", _("A published painting needs an image. Choose one, or save this as a draft."))
        changed = set(self.changed_data)
        for field in CATALOGUE_FIELDS:
            if field.derives and field.name in changed & data.keys() and changed.isdisjoint(field.derives.names):
                data.update(field.derives.values(data[field.name]))
        for name in ("height_cm", "width_cm"):
            if data.get(name) is not None and data[name] <= 0:
                self.add_error(name, _("Enter a size above zero, or leave it empty."))
        return data
