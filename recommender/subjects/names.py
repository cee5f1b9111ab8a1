"""Which of the museum's subjects a word means."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from django.utils.translation import gettext

from museum.models import Subject, SubjectAlias
from museum.text import fold
from recommender.search.vocabulary import VOCABULARY

# Plurals, and British beside American spelling. A stemmer would go too far, and take "Fishing" for "Fish".
_ENDINGS = {
    r"\bchildren\b": "child",
    r"ies\b": "y",
    r"(ss|x|ch|sh|us)es\b": r"\1",
    r"(?<![su])s\b": "",
    r"(?<=\w{3})our\b": "or",
    r"tre\b": "ter",
}


@lru_cache(20_000)  # A museum of 10,000 subjects would spend 0.2 s on them for each page.
def plain_form(name: str) -> str:
    """The same for "Dogs" and "dog"."""
    form = fold(name)
    for ending, plain in _ENDINGS.items():
        form = re.sub(ending, plain, form)
    return form


@dataclass(frozen=True)
class Meaning:
    """A subject that the museum has, would get, or has deleted."""

    form: str
    subject: int | None = None
    name: str = field(default="", compare=False)
    deleted: bool = field(default=False, compare=False)


class SubjectNames:
    """The museum's subjects as they are at this moment, with the names that they had before."""

    def __init__(self) -> None:
        rows = Subject.objects.order_by("-pk").values_list("pk", "name")
        subjects = {pk: Meaning(plain_form(name), pk, name) for pk, name in rows}
        known = [
            (name, subjects.get(pk) or Meaning(plain_form(name), None, name, deleted=True))
            for name, pk in SubjectAlias.objects.order_by("pk").values_list("name", "subject")
        ]
        # Later entries win: a present name over a former one.
        known += [(meaning.name, meaning) for meaning in subjects.values()]
        self._exact = {fold(name): meaning for name, meaning in known}
        self._plain = {plain_form(name): meaning for name, meaning in known}

    def meaning_of(self, word: str) -> Meaning:
        spellings = [gettext(word), word] if word in VOCABULARY else [word]
        known = (self._exact.get(fold(each)) or self._plain.get(plain_form(each)) for each in spellings)
        return next(filter(None, known), None) or Meaning(plain_form(spellings[0]), None, spellings[0])
