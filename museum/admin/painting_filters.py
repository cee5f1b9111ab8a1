"""The “Needs” filter of the list of paintings."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from museum.duplicates import duplicates


class NeedsFilter(admin.SimpleListFilter):
    title = _("needs")
    parameter_name = "needs"
    LACKS = {
        "image": (_("An image"), Q(picture=None)),
        "artist": (_("An artist"), Q(artist=None)),
        "style": (_("A style"), Q(style=None)),
        "confirming": (_("Its inferred style confirmed"), Q(style_inferred=True)),
        "year": (_("A year"), Q(year_from=None, year_to=None)),
        "alt": (_("Alt text"), Q(alt_text="")),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        lacks = [(name, label) for name, (label, _lack) in self.LACKS.items()]
        return [*lacks, ("comparing", _("Comparing with its lookalike"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.value() or ""
        if chosen == "comparing":
            return queryset.filter(pk__in=duplicates())
        return queryset.filter(self.LACKS[chosen][1]) if chosen in self.LACKS else queryset
