"""The field in which a curator lists makers. A row is a name with its dates, a qualifier and a role."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from museum import name_edits
from museum.admin.rows import Row, RowsField, RowsInput
from museum.importing.tables.cells import one_line
from museum.maker_edits import artists_meant, name_and_dates
from museum.models import Artist
from museum.models.makers import LONGEST_ROLE, Maker, byline
from museum.qualifiers import attribution
from museum.text import fold


def maker_rows(makers: Iterable[Maker]) -> list[Row]:
    return [[maker.artist.name_with_dates, maker.qualifier, maker.role] for maker in makers]


def makers_of(rows: Iterable[Row]) -> list[Maker]:
    """It adds the artists whom the museum lacks, so call it only once the whole form is valid."""
    return [Maker(name_edits.artist_called(name), qualifier, role) for name, qualifier, role in rows]


class MakersInput(RowsInput):
    template_name = "admin/museum/rows/makers.html"
    parts = ("qualifier", "role")

    class Media:
        js = [forms.Script("admin/enfilade/artist-names.js", type="module")]

    def read(self, data: Any, files: Any, prefix: str) -> list[Row]:
        row = [one_line(data.get(prefix, "")), *self.read_parts(data, prefix)]
        return [row] if any(row) else []

    def describe(self, rows: list[Row]) -> list[dict[str, Any]]:
        return [{"name": name, "qualifier": qualifier, "role": role} for name, qualifier, role in rows]


class MakersField(RowsField):
    widget = MakersInput

    def validate(self, value: list[Row] | None) -> None:
        for text, qualifier, role in value or []:
            if max(len(qualifier), len(role)) > LONGEST_ROLE:
                raise forms.ValidationError(_("A qualifier or a role has up to %d characters.") % LONGEST_ROLE)
            name, dates = name_and_dates(text)
            for part in (name, dates):
                Artist._meta.get_field("name").run_validators(part)
            namesakes = artists_meant(text)
            if not (fold(name) or namesakes):
                raise forms.ValidationError(_("Each maker needs a name."))
            if len(namesakes) > 1:
                message = _("Several artists have this name. Add the dates of the one you mean: %s.")
                raise forms.ValidationError(message % "; ".join(artist.name_with_dates for artist in namesakes))

    def in_words(self, rows: list[Row]) -> str:
        return byline(attribution(name, qualifier) + (f" ({role})" if role else "") for name, qualifier, role in rows)
