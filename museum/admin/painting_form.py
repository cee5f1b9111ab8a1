"""The form for one painting."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from museum.admin.pictures import PictureField
from museum.dates import read_years
from museum.dimensions import read_dimensions
from museum.models import Painting

ONE_LINE = ("title", "date", "genre", "medium", "dimensions", "rights", "credit")
# The wording, the two numbers that it gives, and how to read them.
DERIVED = (("date", ("year_from", "year_to"), read_years), ("dimensions", ("height_cm", "width_cm"), read_dimensions))


class PaintingForm(forms.ModelForm):  # type: ignore[type-arg]
    image = PictureField(label=_("Image"), required=False)

    class Meta:
        help_texts = {
            "status": _("Visitors see published paintings only. A withdrawn one keeps its ratings."),
            "genre": _("Such as portrait, landscape or still life. Each genre has a corridor."),
            "dimensions": _("Height first: “45.5 × 41 cm” or “18 × 16 in”."),
            "year_to": _("Read from the date when you change it. The years place a painting in its period."),
            "width_cm": _("Read from the dimensions when you change them."),
            "ref": _("Your own number for it, such as an accession number."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["image"] = self.instance.picture
        if not self.instance.pk:
            self.initial["status"] = Painting.Status.HUNG
        for name in self.fields.keys() & ONE_LINE:
            # A one-line box would drop the line breaks of an imported value.
            if "\n" not in getattr(self.instance, name):
                self.fields[name].widget = forms.TextInput({"class": "vTextField"})
        if self.instance.style_inferred and "style" in self.fields:
            self.fields["style"].help_text = _("Inferred from the description. A style that you choose replaces it.")

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, painting = self.cleaned_data, self.instance
        painting.picture = data.get("image") or painting.picture
        if data.get("status") == Painting.Status.HUNG and not painting.picture and "image" not in self.errors:
            self.add_error("image", _("A published painting needs an image. Choose one, or save this as a draft."))
        for wording, numbers, read in DERIVED:
            if wording in self.changed_data and wording in data and not set(numbers) & set(self.changed_data):
                data.update(zip(numbers, read(data[wording]), strict=True))
        for name in ("height_cm", "width_cm"):
            if data.get(name) is not None and data[name] <= 0:
                self.add_error(name, _("Enter a size above zero, or leave it empty."))
        return data
