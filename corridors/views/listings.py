"""Pages other than corridors that list paintings. A painting's address carries the way back to them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from corridors.search.address import PARAMETERS

# By the name of each page's route: the parameters that choose what it lists, and the words of the way back.
_PAGES = {
    "search": ((*PARAMETERS, "page"), _("Back to the search")),
    "gallery": (("rated", "page"), _("Back to my gallery")),
}


@dataclass(frozen=True)
class Listing:
    url: str
    # For a painting's address.
    query: str
    way_back: str

    @classmethod
    def of(cls, name: str, given: Mapping[str, Any]) -> "Listing":
        parameters, way_back = _PAGES[name]
        chosen = {parameter: given[parameter] for parameter in parameters if given.get(parameter)}
        return cls(reverse(name, query=chosen), f"?{urlencode({'from': name} | chosen)}", str(way_back))

    @classmethod
    def named_in(cls, given: Mapping[str, Any]) -> "Listing | None":
        return cls.of(given["from"], given) if given.get("from") in _PAGES else None
