"""Marking text that is not in the active language, so that screen readers pronounce it and browsers hyphenate it."""

import re
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString

from museum.languages import active_code
from museum.models.translations import Text


def foreign_language(text: object) -> str:
    """The code of a text's language, if it is known not to be the active one."""
    return text.language if isinstance(text, Text) and text and text.language != active_code() else ""


def lang(text: object) -> SafeString:
    """For a start tag: the attribute `lang`, or nothing."""
    return format_html(' lang="{}"', code) if (code := foreign_language(text)) else SafeString("")


def marked(text: str) -> str:
    """In an element of its own, or as it is."""
    return format_html('<bdi lang="{}">{}</bdi>', code, text) if (code := foreign_language(text)) else text


def marked_within(sentence: str, *names: str) -> SafeString:
    """As markup, with those of the names that it quotes `marked`."""
    foreign = {str(name): name for name in names if foreign_language(name)}
    if not foreign:
        return SafeString(escape(sentence, quote=False))
    any_name = "|".join(map(re.escape, sorted(foreign, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({any_name})(?!\w)", sentence)
    return SafeString("".join(marked(foreign[part]) if n % 2 else escape(part, False) for n, part in enumerate(parts)))
