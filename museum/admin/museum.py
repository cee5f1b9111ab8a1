"""The museum's name, logo and welcome."""

from typing import Any

from django import forms
from django.contrib import admin
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from museum.admin.base import SingleRowAdmin
from museum.admin.pictures import PictureField, UploadingAdmin
from museum.models import Museum


class MuseumForm(forms.ModelForm):  # type: ignore[type-arg]
    image = PictureField(label=_("Logo"), required=False, help_text=_("A PNG with a clear background looks best."))
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["image"] = self.instance.logo

    def save(self, commit: bool = True) -> Any:
        if "image" in self.changed_data:
            self.instance.logo = self.cleaned_data["image"]
        elif self.cleaned_data["remove_logo"]:
            self.instance.logo = None
        return super().save(commit)


@admin.register(Museum)
class MuseumAdmin(SingleRowAdmin, UploadingAdmin):
    form = MuseumForm
    lede = _("How the museum introduces itself to visitors.")

    def get_fields(self, request: Any, obj: Museum | None = None) -> list[Any]:
        logo = ["image", "remove_logo"] if obj and obj.logo else ["image"]
        return ["name", "welcome", *logo, "largest_public_size", "restricted_size"]

    def view_on_site(self, obj: Museum) -> str:
        return reverse("lobby")
