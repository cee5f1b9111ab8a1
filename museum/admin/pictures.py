"""The form field with which a curator uploads a picture."""

import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from museum.admin.base import CuratorAdmin
from museum.admin.edit_conflicts import MergingField
from museum.images import IMAGE_SUFFIXES, ImageError, add_picture, curator_url, logos
from museum.models import Picture

ACCEPTED_FILES = ",".join(["image/*", *sorted(IMAGE_SUFFIXES)])


def kept_digest(data: Any, name: str) -> str:
    """That of the stored picture which the form showed beside this file input."""
    kept: str = data.get(f"{name}-kept", "")
    return kept if re.fullmatch(r"[0-9a-f]{64}", kept) else ""


def store_upload(upload: Any, is_logo: bool = False) -> Picture | ImageError:
    """The outcome is remembered on the upload, since validating a form asks for it several times."""
    if not hasattr(upload, "outcome"):
        try:
            upload.outcome = add_picture(logos.trimmed(upload) if is_logo else upload)
        except ImageError as error:
            upload.outcome = error
    outcome: Picture | ImageError = upload.outcome
    return outcome


class PictureInput(forms.FileInput):
    """Shows the picture and names it in the form, so that a mistake in another field does not lose an upload."""

    def __init__(self) -> None:
        super().__init__({"accept": ACCEPTED_FILES})

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        if name in files or not (kept := kept_digest(data, name)):
            return files.get(name)
        return Picture.objects.filter(digest=kept).first()

    def address(self, picture: Picture) -> str:
        return curator_url(picture, 800)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chooser = super().render(name, None, attrs, renderer)
        if not isinstance(value, Picture):
            return chooser
        return format_html(
            '<div class="picture-input"><img src="{}" alt=""><input type="hidden" name="{}-kept" value="{}">'
            '<span class="quiet">{}</span>{}</div>',
            self.address(value),
            name,
            value.digest,
            _("%(width)d × %(height)d pixels. To replace it, choose another file.") % vars(value),
            chooser,
        )


class PictureField(MergingField):
    widget = PictureInput
    takes_logos = False

    def to_python(self, value: Any) -> Picture | None:
        outcome = store_upload(value, self.takes_logos) if isinstance(value, UploadedFile) else value
        if isinstance(outcome, ImageError):
            raise forms.ValidationError(str(outcome))
        return outcome

    def bound_data(self, data: Any, initial: Any) -> Any:
        outcome = store_upload(data, self.takes_logos) if isinstance(data, UploadedFile) else data
        return outcome if isinstance(outcome, Picture) else initial

    def has_changed(self, initial: Any, data: Any) -> bool:
        """`initial` is a picture or its id."""
        chosen = self.bound_data(data, None)
        return chosen is not None and initial not in (chosen, chosen.pk)

    def merge_change(self, data: QueryDict, bound: forms.BoundField, opened: Any, current: Any) -> str:
        if Picture.objects.filter(pk=opened, digest=kept_digest(data, bound.html_name)).exists():
            del data[f"{bound.html_name}-kept"]
        return _("Changed meanwhile. Saving again keeps the one shown here.")


class LogoInput(PictureInput):
    def address(self, picture: Picture) -> str:
        return logos.address(picture, "logo")


class LogoField(PictureField):
    widget = LogoInput
    takes_logos = True

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)


class UploadingAdmin(CuratorAdmin):
    """For a form whose uploads are all pictures."""

    takes_logos = False

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Before the form's transaction: on SQLite, every rating would wait while a large scan is read.
        if request.FILES and self.has_change_permission(request):
            for name in request.FILES:
                for upload in request.FILES.getlist(name):
                    store_upload(upload, self.takes_logos)
        return super().changeform_view(request, *args, **kwargs)
