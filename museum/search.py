"""Matching paintings and names to typed words, for visitors and curators alike."""

from typing import Any

from django.db.models import Q, QuerySet

from museum.models import Artist, Style
from museum.text import fold

LONGEST_QUERY = 200
MOST_WORDS = 12


def words_of(query: str) -> list[str]:
    return list(dict.fromkeys(fold(query[:LONGEST_QUERY]).split()))[:MOST_WORDS]


def names_with(model: type[Artist | Style], word: str) -> QuerySet[Any]:
    """A spelling that was merged or renamed away counts too."""
    return model.objects.filter(Q(key__contains=word) | Q(aliases__key__contains=word))


def has_words(words: list[str]) -> Q:
    """For paintings that have every word."""
    return Q(
        *(
            Q(search_text__contains=word)
            | Q(artist__in=names_with(Artist, word))
            | Q(style__in=names_with(Style, word))
            for word in words
        )
    )
