"""A search as a corridor. It is in no floor plan: its address holds the search."""

from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext_lazy as _

from corridors.kinds import Corridor, Kind
from corridors.search.address import Search
from corridors.search.colours import colour_name
from corridors.search.results import Results
from corridors.visit import Visit
from museum.search.query import respell


class Searches(Kind):
    name, label = "search", _("Your search")
    in_plan = False


@dataclass(frozen=True, eq=False, kw_only=True)
class SearchCorridor(Corridor):
    search: Search
    # For the cards of the paintings that are there for their pictures alone.
    marks: dict[int, str]


SEARCHES = Searches()


def search_corridor(visit: Visit, slug: str) -> SearchCorridor | None:
    kind, _dash, key = slug.partition("-")
    if kind != SEARCHES.name or not (search := Search.from_key(key)):
        return None
    results = Results(visit, search)
    names = [corridor.name for corridor in results.chosen.values() if corridor]
    if search.query:
        names.insert(0, _("“%(query)s”") % {"query": respell(search.query, results.found.corrections, capitals=True)})
    if search.colour:
        names.append(colour_name(search.colour))
    return SearchCorridor(
        SEARCHES,
        search.key,
        " · ".join(names) or SEARCHES.label,
        np.sort(results.hung),
        swatch=search.colour,
        search=search,
        marks=dict.fromkeys(results.paintings[results.by_picture].tolist(), "guess"),
    )
