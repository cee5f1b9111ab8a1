"""Values of XML and JSON that say which language they are in."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any

from museum.importing.languages import TRANSLATED, InLanguages, language_tagged
from museum.models.fields import CATALOGUE_FIELDS
from museum.text import fold

_LANGUAGE_KEYS = ("@language", "xml:lang", "language", "lang", "locale")
_TEXT_KEYS = ("@value", "value", "text")
_HEADINGS = {
    fold(heading).replace(" ", "")
    for field in CATALOGUE_FIELDS
    if field.name in TRANSLATED
    for heading in f"{field.name},{field.headings},{field.weak_headings}".split(",")
} - {""}


@lru_cache(maxsize=4096)
def is_translated(name: str) -> bool:
    """Whether a column of this name has one beside it for each language."""
    return fold(re.sub(r"^\w+:", "", name)).replace(" ", "") in _HEADINGS


def in_languages(value: Any) -> InLanguages | None:
    """From {"@value": "Le port", "@language": "fr"}, or a list of such. It reads as the first language's texts."""
    texts: dict[str, list[str]] = defaultdict(list)
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict) and len(item.keys() - {*_LANGUAGE_KEYS, "type", "@type"}) == 1:
            tag = next((item[key] for key in _LANGUAGE_KEYS if key in item), "")
            text = next((item[key] for key in _TEXT_KEYS if key in item), None)
        else:
            tag, text = "", item
        if not (isinstance(tag, str) and type(text) is str):
            return None
        texts[language_tagged(tag)].append(text)
    if not any(texts):
        return None
    first = texts.pop("", None) or next(iter(texts.values()))
    return InLanguages("|".join(first), texts)


def cells_of(name: str, value: InLanguages) -> dict[str, str]:
    marked = {f"{name}@{code}": "|".join(texts) for code, texts in value.texts.items()} if is_translated(name) else {}
    return {name: str(value)} | marked
