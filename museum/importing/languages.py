"""What an import translates, and which of a record's languages fills a field itself.

A translation's *key* is its field and its language's code: "title_fr". Exports and mappings use it.
"""

from collections.abc import Collection
from functools import lru_cache

from django.utils import translation
from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS
from museum.languages import KNOWN, Languages, default_code, name_of, tag_of
from museum.models import Museum
from museum.models.fields import CatalogueEntry

# A painting holds the translations of these,
OWN_FIELDS = CatalogueEntry.translated_fields
# and these are names that paintings share.
NAMED_FIELDS = ("artist", "style", "subjects")
TRANSLATED = tuple(name for name in COLUMN_LABELS if name in (*OWN_FIELDS, *NAMED_FIELDS))


class InLanguages(str):
    """A text out of a document, with what that says in each language, this one included."""

    __slots__ = ("texts",)
    texts: dict[str, list[str]]

    def __new__(cls, text: str, texts: dict[str, list[str]]) -> "InLanguages":
        made = super().__new__(cls, text)
        made.texts = texts
        return made


def default_languages() -> Languages:
    """Those of a museum whose curator has chosen none."""
    return Languages(default_code(), (), default_code())


def museums_languages() -> Languages:
    """It writes nothing, unlike `Museum.load`, so a dry run may ask."""
    museum = Museum.objects.first()
    return museum.languages if museum else default_languages()


def worded_in(code: str, message: str) -> str:
    """For wording that is stored in the catalogue, and so must not depend on the language of whoever imports."""
    with translation.override(tag_of(code)):
        return _(message)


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
