"""The field in which a curator chooses and orders an exhibition's paintings."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.admin.display import painting_label
from museum.admin.edit_conflicts import MergingField
from museum.images.rights import has_image
from museum.models import Painting
from museum.text import number_in

MOST_EXHIBITS = 1000


def too_many() -> str:
    return _("An exhibition holds up to %d paintings.") % MOST_EXHIBITS


def render_exhibits(paintings: Iterable[Painting]) -> SafeString:
    rows = [(painting, painting_label(painting), has_image(painting)) for painting in paintings]
    return render_to_string("admin/corridors/exhibits.html", {"exhibits": rows})


class ExhibitsInput(forms.SelectMultiple):
    """Hidden inputs, in the exhibition's order."""

    class Media:
        js = [forms.Script("admin/enfilade/exhibit-list.js", type="module")]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[int]:
        return list(dict.fromkeys(filter(None, map(number_in, data.getlist(name)))))

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        found = Painting.objects.labelled().with_makers().in_bulk(value or [])
        exhibits = render_exhibits(found[pk] for pk in value or [] if pk in found)
        return render_to_string("admin/corridors/exhibit_list.html", {"exhibits": exhibits, "id": attrs["id"]})


class ExhibitsField(MergingField):
    widget = ExhibitsInput

    def clean(self, value: list[int]) -> list[int]:
        if len(value) > MOST_EXHIBITS:
            raise forms.ValidationError(too_many())
        existing = set(Painting.objects.filter(pk__in=value).values_list("pk", flat=True))
        return [pk for pk in value if pk in existing]

    def merge_change(self, data: QueryDict, bound: forms.BoundField, opened: list[int], current: list[int]) -> str:
        sent = bound.data
        added, removed = [pk for pk in current if pk not in opened], [pk for pk in opened if pk not in current]
        merged = current if sent == opened else [pk for pk in [*sent, *added] if pk not in removed]
        data.setlist(bound.html_name, [str(pk) for pk in merged])
        changes = [(_("Added meanwhile: %s."), added), (_("Taken out meanwhile: %s."), removed)]
        described = " ".join(message % _titles(ids) for message, ids in changes if ids)
        return described or _("Put in another order meanwhile.")


def _titles(ids: list[int]) -> str:
    titles = dict(Painting.objects.filter(pk__in=ids).values_list("pk", "title"))
    named = (_("“%s”") % titles[pk] if pk in titles else _("a deleted painting") for pk in ids)
    return Truncator(", ".join(named)).chars(500)
