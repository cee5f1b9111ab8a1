"""Search as a filter on rows, for the admin."""

from collections.abc import Iterable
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
    ids = _written_out(matches.paintings.tolist())
    return paintings.filter(pk__in=ids), respell(query, matches.corrections) if matches.corrections else ""


def filter_names(names: QuerySet[Any], query: str) -> QuerySet[Any]:
    """The artists, styles or subjects that have every word, in any language or in a former spelling."""
    rows, words = names.model.objects, fold(clean_query(query)).split()[:MOST_WORDS]
    translated = {
        pk: fold(" ".join(texts.get("name", "") for texts in translations.values()))
        for pk, translations in (rows.exclude(translations={}).values_list("pk", "translations") if words else ())
    }
    for word in words:
        in_translation = Q(pk__in=_written_out(pk for pk, text in translated.items() if word in text))
        named = rows.filter(Q(key__contains=word) | Q(aliases__key__contains=word) | in_translation)
        names = names.filter(pk__in=named)
    return names


def _written_out(ids: Iterable[int]) -> RawSQL:
    """A query takes a limited number of parameters."""
    return RawSQL(",".join(map(str, [0, *ids])), [])
