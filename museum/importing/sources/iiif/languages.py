"""IIIF's texts, which may come in several languages and in three notations."""

from collections import defaultdict
from typing import Any

from django.conf import settings

from museum.importing.sources.json_values import as_list, text

_NONE = "none"


def in_our_language(value: Any) -> list[str]:
    """In the museum's language, or else in none, in English, or in the first that there is."""
    texts = by_language(value)
    ours = settings.LANGUAGE_CODE.lower()
    for wanted in (ours, ours.partition("-")[0], _NONE, "en"):
        for language, found in texts.items():
            if wanted in (language, language.partition("-")[0]):
                return found
    return next(iter(texts.values()), [])


def by_language(value: Any) -> dict[str, list[str]]:
    texts = defaultdict(list)
    for item in as_list(value):
        if not isinstance(item, dict):
            pairs = [(_NONE, item)]
        elif "@value" in item or "value" in item:  # Some servers leave out the "@".
            pairs = [(text(item.get("@language", item.get("language"))), item.get("@value", item.get("value")))]
        else:
            pairs = [(language, each) for language, values in item.items() for each in as_list(values)]
        for language, each in pairs:
            if text(each) and language != "@type":
                texts[_NONE if language.startswith("@") or not language else language.lower()].append(text(each))
    return texts
