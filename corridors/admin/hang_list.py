"""The field in which a curator chooses and orders an exhibition's paintings."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from museum.admin.paintings import label
from museum.models import Painting

MOST_EXHIBITS = 1000


def too_many() -> str:
    return _("An exhibition holds up to %d paintings.") % MOST_EXHIBITS


def render_exhibits(paintings: Iterable[Painting]) -> SafeString:
    rows = [(painting, label(painting)) for painting in paintings]
    return render_to_string("admin/corridors/exhibits.html", {"exhibits": rows})


class HangList(forms.SelectMultiple):
    """Hidden inputs, in the order of the hang."""

    class Media:
        js = [forms.Script("admin/enfilade/hang-list.js", type="module")]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[int]:
        given = (int(text) for text in data.getlist(name) if text.isdecimal() and len(text) < 18)
        return list(dict.fromkeys(given))

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        found = Painting.objects.labelled().in_bulk(value or [])
        exhibits = render_exhibits(found[pk] for pk in value or [] if pk in found)
        return render_to_string("admin/corridors/hang_list.html", {"exhibits": exhibits, "id": attrs["id"]})


class HangField(forms.Field):
    widget = HangList

    def clean(self, value: list[int]) -> list[int]:
        if len(value) > MOST_EXHIBITS:
            raise forms.ValidationError(too_many())
        existing = set(Painting.objects.filter(pk__in=value).values_list("pk", flat=True))
        return [pk for pk in value if pk in existing]
