"""Which of the museum's subjects a word means."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache

from django.db.models.fields.json import KT

from museum.languages import gettext_in, interface_codes
from museum.models import Museum, Subject, SubjectAlias
from museum.models.translations import Translations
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


@cache
def vocabulary_in(code: str) -> dict[str, str]:
    """By the English word."""
    return {word: gettext_in(code, word) for word in VOCABULARY}


@cache
def _english() -> dict[str, str]:
    """Decisions are stored under a word's name in the catalogue's language, which may have changed since."""
    return {name: word for code in (*interface_codes(), "en") for word, name in vocabulary_in(code).items()}


def translations_of(name: str, codes: Iterable[str]) -> Translations:
    """Those of a word of the vocabulary. Any other name has none."""
    word = _english().get(name)
    return {code: {"name": vocabulary_in(code)[word]} for code in codes} if word else {}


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
        self._vocabulary = vocabulary_in(Museum.load().languages.catalogue)
        rows = Subject.objects.order_by("-pk").values_list("pk", "name", KT("translations__en__name"))
        subjects = {pk: Meaning(plain_form(name), pk, name) for pk, name, _english_name in rows}
        known = [(english_name, subjects[pk]) for pk, _name, english_name in rows if english_name]
        known += [
            (name, subjects.get(pk) or Meaning(plain_form(name), None, name, deleted=True))
            for name, pk in SubjectAlias.objects.order_by("pk").values_list("name", "subject")
        ]
        # Later entries win: a present name over a former one.
        known += [(meaning.name, meaning) for meaning in subjects.values()]
        self._exact = {fold(name): meaning for name, meaning in known}
        self._plain = {plain_form(name): meaning for name, meaning in known}

    def meaning_of(self, word: str) -> Meaning:
        english = None if word not in VOCABULARY and fold(word) in self._exact else _english().get(word)
        spellings = [self._vocabulary[english], english] if english else [word]
        known = (self._exact.get(fold(each)) or self._plain.get(plain_form(each)) for each in spellings)
        return next(filter(None, known), None) or Meaning(plain_form(spellings[0]), None, spellings[0])
