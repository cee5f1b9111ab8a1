"""Matching paintings and names to typed words, blind to case and accents, for visitors and curators alike."""

from typing import Any

from django.db.models import Q, QuerySet

from museum.models import Artist, Painting, Style
from museum.text import fold

LONGEST_QUERY = 200
MOST_WORDS = 12


def clean_query(typed: str) -> str:
    """PostgreSQL refuses NUL in a query."""
    return typed.replace("\0", " ").strip()[:LONGEST_QUERY]


def words_of(query: str) -> list[str]:
    return list(dict.fromkeys(fold(query[:LONGEST_QUERY]).split()))[:MOST_WORDS]


def filter_paintings(paintings: QuerySet[Painting], query: str, *, by_ref: bool = False) -> QuerySet[Painting]:
    """Those that have every word, or, with `by_ref`, whose reference it is. An empty query leaves them all."""
    if not (query := clean_query(query)):
        return paintings
    found = Q(*map(_has_word, words_of(query))) or Q(pk__in=[])  # Mere punctuation finds nothing.
    return paintings.filter(found | Q(ref__iexact=query) if by_ref else found)


def filter_names(names: QuerySet[Any], query: str) -> QuerySet[Any]:
    """The artists or styles that have every word."""
    return names.filter(*(Q(pk__in=_named(names.model, word)) for word in words_of(query)))


def _has_word(word: str) -> Q:
    return Q(search_text__contains=word) | Q(artist__in=_named(Artist, word)) | Q(style__in=_named(Style, word))


def _named(model: type[Artist | Style], word: str) -> QuerySet[Any]:
    """A spelling that was merged or renamed away counts too."""
    return model.objects.filter(Q(key__contains=word) | Q(aliases__key__contains=word))
