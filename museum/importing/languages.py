"""What an import translates, and which of a record's languages fills a field itself.

A translation's *key* is its field and its language's code: "title_fr". Exports and mappings use it.
"""

import tomllib
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS
from museum.languages import KNOWN, Languages, code_of, default_code, name_of
from museum.models import Museum
from museum.models.fields import CatalogueEntry
from museum.text import fold

# A painting holds the translations of these,
OWN_FIELDS = CatalogueEntry.translated_fields
# and these are names that paintings share.
NAMED_FIELDS = ("artist", "style", "subjects")
TRANSLATED = tuple(name for name in COLUMN_LABELS if name in (*OWN_FIELDS, *NAMED_FIELDS))
LANGUAGES: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
# Each language's code, by its folded codes and names.
CODES = {
    fold(str(name)): code
    for code, language in KNOWN.items()
    for name in (code, language["name"], language["name_local"], *LANGUAGES["names"].get(code, "").split(","))
    if name
} | {"no": "nb"}


class InLanguages(str):
    """A text out of a document, with what that says in each language, this one included."""

    __slots__ = ("texts",)
    texts: dict[str, list[str]]

    def __new__(cls, text: str, texts: dict[str, list[str]]) -> "InLanguages":
        made = super().__new__(cls, text)
        made.texts = texts
        return made


@lru_cache(maxsize=1000)
def language_tagged(tag: str) -> str:
    """The code for a tag such as "fr-BE" or "fre", or "" if it is unknown."""
    return CODES.get(code_of(tag.strip()), "")


def default_languages() -> Languages:
    """Those of a museum whose curator has chosen none."""
    return Languages(default_code(), (), default_code())


def museums_languages() -> Languages:
    """It writes nothing, unlike `Museum.load`, so a dry run may ask."""
    museum = Museum.objects.first()
    return museum.languages if museum else default_languages()


def leading(codes: Collection[str], languages: Languages) -> str:
    """The one that fills a field itself. "" stands for text that is not marked with a language."""
    return next(code for code in (languages.catalogue, "", languages.main, *codes) if code in codes)


def key_of(field: str, code: str) -> str:
    return f"{field}_{code}"


@lru_cache(maxsize=4096)
def split_key(key: str) -> tuple[str, str]:
    """Two empty texts unless it ends in a language's code."""
    field, _mark, code = key.rpartition("_")
    return (field, code) if code in KNOWN else ("", "")


def in_language(label: object, code: str) -> str:
    return _("%(field)s in %(language)s") % {"field": label, "language": name_of(code)}


def label_of_key(key: str) -> str:
    field, code = split_key(key)
    return in_language(COLUMN_LABELS[field], code)
