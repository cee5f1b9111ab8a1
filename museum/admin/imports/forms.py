"""The forms that start an import, and the one that corrects how its table is read."""

from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from museum.images import IMAGE_SUFFIXES
from museum.importing.fields import COLUMN_LABELS
from museum.importing.matching.source import FILE_SOURCE, NEW_SOURCE
from museum.importing.parsing.columns import is_address
from museum.importing.records import NAMED_SOURCES
from museum.importing.sources.catalogue import Catalogue
from museum.importing.tables import TABLE_SUFFIXES
from museum.importing.tables.cells import one_line
from museum.models import Import, Painting, Source
from museum.models.imports import FormerRef

ACCEPTED = sorted(TABLE_SUFFIXES | IMAGE_SUFFIXES | {".zip"})
MOST_COLUMNS = 150


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFiles(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[Any]]":
        usable = [file for file in data or [] if PurePosixPath(file.name).suffix.lower() in ACCEPTED]
        if not usable:
            raise forms.ValidationError(_("Choose a spreadsheet (xlsx, ods, CSV or JSON), images, or a zip of them."))
        return usable


class UploadForm(forms.Form):
    files = SeveralFiles(label=_("Files"), widget=SeveralFilesInput({"accept": ",".join(ACCEPTED)}))  # type: ignore[assignment]

    def new_import(self) -> Import:
        names = [one_line(file.name) for file in self.cleaned_data["files"]]
        leading = [name for name in names if PurePosixPath(name).suffix.lower() not in IMAGE_SUFFIXES]
        if not leading and len(names) > 1:
            return Import(name=_("%(count)d images") % {"count": len(names)})
        return Import(name=(leading or names)[0][:255])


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


class ReadingForm(forms.Form):
    """Which column is which, and whether the file is a new version of an earlier one."""

    def __init__(self, run: Import, catalogue: Catalogue | None, data: Any = None) -> None:
        super().__init__(data, label_suffix="", initial={"target": run.target})
        self.run = run
        deleted_from = FormerRef.objects.filter(likeness__isnull=False).values("source_key")
        known = Q(pk__in=Painting.objects.values("source")) | Q(key__in=deleted_from)
        earlier = Source.objects.filter(known, key__startswith=FILE_SOURCE).order_by("-pk")
        if versions := [(source.key, _("A new version of %s") % source.name) for source in earlier]:
            choices = [("", _("Decide from the content")), (NEW_SOURCE, _("A different list")), *versions]
            self.fields["target"] = forms.ChoiceField(
                label=_("New list, or new version"), choices=choices, required=False
            )
        if catalogue:
            columns = [("", _("(none)")), *_columns(catalogue)]
            for field, label in COLUMN_LABELS.items():
                self.fields[field] = forms.ChoiceField(label=label, choices=columns, required=False)
                self.initial[field] = f"#{catalogue.columns[field] + 1}" if field in catalogue.columns else ""

    def columns(self) -> list[forms.BoundField]:
        return [self[field] for field in COLUMN_LABELS if field in self.fields]

    def anchor(self) -> str:
        """The id of the column that was changed, to come back to."""
        return next((self[field].auto_id for field in self.changed_data if field in COLUMN_LABELS), "")

    def save(self) -> None:
        """Only what the curator changed is fixed by hand. The other columns are still recognised."""
        if not self.is_valid():
            return
        Import.objects.filter(pk=self.run.pk, state=Import.State.PREVIEW).update(
            mapping=self.run.mapping
            | {field: self.cleaned_data[field] for field in self.changed_data if field in COLUMN_LABELS},
            target=self.cleaned_data.get("target", ""),
        )


def _columns(catalogue: Catalogue) -> list[tuple[str, str]]:
    sheet = catalogue.sheet
    shown = list(range(sheet.width))
    if sheet.width > MOST_COLUMNS:
        filled = {column for _row, cells in sheet.rows[:200] for column, cell in enumerate(cells) if cell}
        shown = sorted(filled | set(catalogue.columns.values()))
    return [(f"#{n + 1}", sheet.describe(n) if sheet.heading(n) else f"{n + 1}: {sheet.describe(n)}") for n in shown]
