"""Search as a filter on rows, for the admin."""

from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from museum.models import Museum, Painting
from museum.search.matching import find
from museum.search.query import MOST_WORDS, clean_query, respell
from museum.text import fold


def filter_paintings(
    paintings: QuerySet[Painting], query: str, *, unfinished: bool = False
) -> tuple[QuerySet[Painting], str]:
    """Those that match, and the query as corrected if it was. An empty query leaves them all."""
    if not (query := clean_query(query)):
        return paintings, ""
    if not fold(query):
        return paintings.filter(ref=query), ""
    matches = find(query, Museum.load().revision, unfinished=unfinished)
    # The ids are written out, since a query takes a limited number of parameters.
    ids = RawSQL(",".join(map(str, [0, *matches.paintings.tolist()])), [])
    return paintings.filter(pk__in=ids), respell(query, matches.corrections) if matches.corrections else ""


def filter_names(names: QuerySet[Any], query: str) -> QuerySet[Any]:
    """The artists, styles or subjects that have every word, or had it in a spelling that was merged or renamed away."""
    for word in fold(clean_query(query)).split()[:MOST_WORDS]:
        named = names.model.objects.filter(Q(key__contains=word) | Q(aliases__key__contains=word))
        names = names.filter(pk__in=named)
    return names
