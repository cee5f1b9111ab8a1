"""The filters on the list of paintings. That on subjects is in subjects.py."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from museum.admin.base import TableFilter
from museum.duplicates import duplicates
from museum.models import Artist, ImageUse, Painting
from museum.models.paintings import is_hung
from museum.text import fold, number_in

MOST_OFFERED = 30
Status = Painting.Status


class StatusFilter(TableFilter):
    title, parameter_name = _("status"), "status__exact"
    OPTIONS = {
        Status.DRAFT.value: (Status.DRAFT.label, lambda rows: rows.filter(status=Status.DRAFT)),
        Status.PUBLISHED.value: (Status.PUBLISHED.label, lambda rows: rows.published()),
        "unhung": (_("Published, showing no image"), lambda rows: rows.published().exclude(is_hung())),
        Status.WITHDRAWN.value: (Status.WITHDRAWN.label, lambda rows: rows.filter(status=Status.WITHDRAWN)),
    }


class NeedsFilter(TableFilter):
    title, parameter_name = _("needs"), "needs"
    OPTIONS = {
        "image": (_("An image"), lambda rows: rows.filter(picture=None)),
        "artist": (_("An artist"), lambda rows: rows.filter(artist=None)),
        "style": (_("A style"), lambda rows: rows.filter(style=None)),
        "confirming": (_("Its inferred style confirmed"), lambda rows: rows.filter(style_inferred=True)),
        "subject": (_("A subject"), lambda rows: rows.filter(subjects=None)),
        "year": (_("A year"), lambda rows: rows.filter(year_from=None, year_to=None)),
        "alt": (_("Alt text"), lambda rows: rows.filter(alt_text="")),
        "comparing": (_("Comparing with its lookalike"), lambda rows: rows.filter(pk__in=duplicates())),
    }


class ArtistFilter(admin.SimpleListFilter):
    """Seen only after following a link from the list of artists."""

    title, parameter_name = _("artist"), "artist__id__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        if not (chosen := self.value()):
            return []
        return [(chosen, str(Artist.objects.filter(pk=number_in(chosen) or 0).first() or _("merged or deleted")))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.made_by(number_in(self.value()) or 0) if self.value() else queryset


class SourceFilter(admin.RelatedFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = _("source")


class ValueFilter(admin.SimpleListFilter):
    """The commonest values of the field `parameter_name`. It is not seen while all paintings have the same."""

    parameter_name: str
    # In place of the values themselves.
    labels: Mapping[Any, Any] = {}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        counts: Counter[Any] = Counter()
        for group in _groups(request):
            counts[group[self.parameter_name]] += group["count"]
        self._values = {str(value): value for value, _count in counts.most_common() if value not in ("", None)}
        offered = {*list(self._values)[: MOST_OFFERED if len(counts) > 1 else 0], self.value() or ""} - {""}
        return [(text, self.labels.get(text) or Truncator(text).chars(60)) for text in sorted(offered, key=fold)]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if not (text := self.value()):
            return queryset
        return queryset.filter(**{self.parameter_name: self._values[text]}) if text in self._values else queryset.none()


def _groups(request: HttpRequest) -> Any:
    """One pass over the paintings serves all these filters."""
    names = [each.parameter_name for each in ValueFilter.__subclasses__()]
    return vars(request).setdefault("value_groups", Painting.objects.values(*names).annotate(count=Count("*")))


class ImageUseFilter(ValueFilter):
    title, parameter_name, labels = _("image use"), "image_use", dict(ImageUse.choices)


class ObjectTypeFilter(ValueFilter):
    title, parameter_name = _("object type"), "object_type"


class OnViewFilter(ValueFilter):
    title, parameter_name, labels = _("on view"), "on_view", {"True": _("Yes"), "False": _("No")}
