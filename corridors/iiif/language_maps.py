"""IIIF's language maps: texts by their language."""

import html
from collections.abc import Callable

from django.utils import translation

from museum.languages import Languages, tag_of
from museum.models.translations import Text, Translatable, own_text

LanguageMap = dict[str, list[str]]


def plain(*texts: str) -> LanguageMap:
    """For texts that may be in any language."""
    return {"none": filled} if (filled := [text for text in texts if text]) else {}


def of_row(row: Translatable, field: str, languages: Languages) -> LanguageMap:
    """Its language is claimed only beside a translation: a catalogue may give each title in the painter's own."""
    row = row.untranslated
    own = own_text(field, getattr(row, field), row.own_language(languages), row.translations)
    translated = {code: [texts[field]] for code, texts in row.translations.items() if field in texts}
    return ({own.language: [str(own)]} if own else {}) | translated if translated else plain(own)


def in_each(languages: Languages, read: Callable[[], list[str]]) -> LanguageMap:
    """What `read` gives in each language that is offered. A text that falls back is listed under its own."""
    found = {}
    for code in languages.offered:
        with translation.override(tag_of(code)):
            texts = [text for text in read() if text]
        fallen_back = {text.language for text in texts if isinstance(text, Text)}
        found[code if code in fallen_back or not fallen_back else min(fallen_back)] = texts
    first = next(iter(found.values()))
    return found if any(texts != first for texts in found.values()) else plain(*first)


def side_by_side(names: list[LanguageMap], languages: Languages) -> LanguageMap:
    """Several names as one list in each language, all in one order. An untranslated name stands in each as it is."""
    own = [(each.get(languages.catalogue) or next(iter(each.values())))[0] for each in names]
    codes = sorted({code for each in names for code in each} - {"none"})
    lists = {code: [each.get(code, [name])[0] for each, name in zip(names, own, strict=True)] for code in codes}
    return lists or plain(*own)


def mapped(texts: LanguageMap, change: Callable[[str], str]) -> LanguageMap:
    return {code: [change(text) for text in each] for code, each in texts.items()}


def as_html(texts: LanguageMap) -> LanguageMap:
    """Viewers read a value as HTML, so text that could pass for markup is sent as HTML that shows it."""
    return mapped(texts, lambda text: _escaped(text) if "<" in text or html.unescape(text) != text else text)


def _escaped(text: str) -> str:
    return "<span>{}</span>".format(html.escape(text, quote=False).replace("\n", "<br/>"))
