"""What a search asks for, as addresses carry it."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.urls import reverse

from museum.search.query import clean_query

# The kinds of corridor that a search can be narrowed to. A filter's value is the corridor's key.
FILTERS = ("artist", "style", "subject", "genre", "period")
PARAMETERS = ("q", *FILTERS, "colour")
LONGEST_KEY = 120
COLOUR = "#[0-9a-fA-F]{6}"


@dataclass(frozen=True)
class Search:
    query: str = ""
    # Pairs of a kind and a key, one for each kind at most.
    filters: tuple[tuple[str, str], ...] = ()
    colour: str = ""

    @classmethod
    def named_in(cls, given: Mapping[str, Any]) -> "Search":
        filters = tuple((kind, key[:LONGEST_KEY]) for kind in FILTERS if (key := clean_query(given.get(kind, ""))))
        colour = re.fullmatch(COLOUR, given.get("colour", ""))
        return cls(clean_query(given.get("q", "")), filters, colour[0].lower() if colour else "")

    @classmethod
    def from_key(cls, key: str) -> "Search":
        try:
            return cls.named_in(dict(parse_qsl(base64.urlsafe_b64decode(f"{key}==").decode(), max_num_fields=10)))
        except ValueError:
            return cls()

    def __bool__(self) -> bool:
        return bool(self.parameters)

    @property
    def parameters(self) -> dict[str, str]:
        given = {"q": self.query, **dict(self.filters), "colour": self.colour}
        return {name: value for name, value in given.items() if value}

    @property
    def key(self) -> str:
        """It ends the address of the search's corridor, so that no row is stored for one."""
        # Only what `parse_qsl` would misread is escaped, which keeps other scripts short enough for a cookie.
        escaped = {ord(sign): f"%{ord(sign):X}" for sign in "%&+"}
        text = "&".join(f"{name}={value.translate(escaped)}" for name, value in self.parameters.items())
        return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")

    def url(self, **changes: str) -> str:
        """Its page, with those parameters changed. An empty one is left out."""
        query = urlencode({name: value for name, value in (self.parameters | changes).items() if value})
        return f"{reverse('search')}?{query}".rstrip("?")
