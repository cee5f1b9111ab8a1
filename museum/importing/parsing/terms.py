"""Cells that name a style, a genre, an object type or a room."""

import re
from functools import lru_cache

from museum.importing.parsing.lists import split_names, usable_name
from museum.importing.parsing.statuses import read_answer
from museum.importing.parsing.words import WORDS
from museum.text import fold

_SLASH = re.compile(r"(?<=[^\W\d]{3}) ?/ ?(?=[^\W\d]{3})")
_ROOM_NUMBER = re.compile(r"[A-Z]?\d{1,3}[A-Za-z]?\b")


@lru_cache(maxsize=4096)
def terms_in(cell: str, but: str = "not_given") -> tuple[str, ...]:
    """Each once and in the cell's order, without placeholders and the words of the list `but`."""
    terms: dict[str, str] = {}
    for term in map(usable_name, split_names(_SLASH.sub("|", cell[:2000]), "|\n;,")):
        if term and fold(term) not in WORDS[but]:
            terms.setdefault(fold(term), term)
    return tuple(terms.values())


@lru_cache(maxsize=4096)
def is_on_view(cell: str) -> bool | None:
    """From yes or no, from words such as "on display", or from a place that is a store."""
    key = fold(cell[:200])
    if any(key.startswith(words) for words in WORDS["not_on_view"]) or not WORDS["stores"].isdisjoint(key.split()):
        return False
    return True if any(f"{key} ".startswith(f"{words} ") for words in WORDS["on_view"]) else read_answer(cell)


def says_whether_on_view(cell: str) -> bool:
    return fold(cell) in WORDS["not_on_view"] or fold(cell) in WORDS["on_view"]


def is_room(cell: str) -> bool:
    """Whether it is a place in a museum, and not a town or what the painting shows."""
    words = fold(cell[:200]).split()
    is_named = bool(_ROOM_NUMBER.match(cell)) or not WORDS["rooms"].isdisjoint(words[:1] + words[-2:-1])
    return is_named or says_whether_on_view(cell) or not WORDS["stores"].isdisjoint(words)
