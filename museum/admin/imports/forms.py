"""The forms that start an import."""

from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from museum.images import IMAGE_SUFFIXES
from museum.importing.parsing.columns import is_address
from museum.importing.records import NAMED_SOURCES
from museum.importing.tables import DOCUMENT_SUFFIXES, TABLE_SUFFIXES
from museum.importing.tables.cells import one_line
from museum.models import Import, Source


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFiles(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[Any]]":
        """Files of other types are kept too, so that the preview can name them."""
        if not data:
            raise forms.ValidationError(_("Choose a table (xlsx, ods, CSV, JSON or XML), images, or a zip of them."))
        return list(data)


class UploadForm(forms.Form):
    files = SeveralFiles(label=_("Files"), widget=SeveralFilesInput())  # type: ignore[assignment]

    def new_import(self) -> Import:
        names = [one_line(file.name) for file in self.cleaned_data["files"]]
        images = [name for name in names if _suffix(name) in IMAGE_SUFFIXES]
        leading = [name for name in names if _suffix(name) in TABLE_SUFFIXES | {".zip"}]
        if not leading and len(images) > 1:
            return Import(name=_("%(count)d images") % {"count": len(images)})
        if len(leading) > 1 and all(_suffix(name) in DOCUMENT_SUFFIXES for name in leading):
            return Import(name=_("%(count)d files") % {"count": len(names)})
        return Import(name=(leading or images or names)[0][:255])


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _museums() -> list[tuple[str, str]]:
    return [(name, str(source.label)) for name, source in NAMED_SOURCES.items() if name != Source.SAMPLE]


class MuseumForm(forms.Form):
    museum = forms.ChoiceField(label=_("Museum"), choices=_museums)
    search = forms.CharField(
        label=_("Search for"), max_length=200, required=False, help_text=_("An artist, a subject, or nothing at all.")
    )
    limit = forms.IntegerField(label=_("How many at most"), min_value=1, max_value=50_000, initial=300)

    def new_import(self) -> Import:
        location, search = self.cleaned_data["museum"], one_line(self.cleaned_data["search"])
        name = ": ".join(filter(None, [str(NAMED_SOURCES[location].label), search]))
        return Import(name=name[:255], location=location, search=search, limit=self.cleaned_data["limit"])


class AddressForm(forms.Form):
    address = forms.CharField(
        label=_("Address of a manifest or collection"),
        max_length=2000,
        widget=forms.TextInput({"placeholder": "https://", "inputmode": "url"}),
    )

    def clean_address(self) -> str:
        if not is_address(address := one_line(self.cleaned_data["address"])):
            raise forms.ValidationError(_("Give a whole address, starting with https://."))
        return address

    def new_import(self) -> Import:
        return Import(name=self.cleaned_data["address"][:255], location=self.cleaned_data["address"])


class SampleForm(forms.Form):
    def new_import(self) -> Import:
        return Import(name=str(NAMED_SOURCES[Source.SAMPLE].label), location=Source.SAMPLE)


# By the value of the page's `from` input.
SOURCE_FORMS: dict[str, Any] = {
    "upload": UploadForm,
    "museum": MuseumForm,
    "address": AddressForm,
    "sample": SampleForm,
}
