"""IIIF's texts in several languages: the one that fills a field, and the others."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from museum.importing.languages import InLanguages, language_tagged, leading
from museum.importing.sources.json_values import as_list, plain_text, text
from museum.languages import Languages

_NONE = "none"


def texts_in(value: Any, languages: Languages) -> list[InLanguages]:
    """As plain text, in the language that fills a field. English comes before others that the museum does not have."""
    texts: dict[str, list[str]] = {}
    for tag, found in sorted(by_language(value).items(), key=lambda each: language_tagged(each[0]) != "en"):
        if plain := list(filter(None, map(plain_text, found))):
            texts.setdefault("" if tag == _NONE else language_tagged(tag) or tag, plain)
    return [InLanguages(each, texts) for each in texts[leading(texts, languages)]] if texts else []


def each_language(own: Iterable[str]) -> dict[str, list[str]]:
    """What the values that these texts were taken from say in each known language."""
    found: dict[str, list[str]] = defaultdict(list)
    for texts in {id(each.texts): each.texts for each in own if isinstance(each, InLanguages)}.values():
        for code in filter(language_tagged, texts):
            found[code] += texts[code]
    return found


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
