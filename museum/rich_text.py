r"""Descriptions, biographies and wall texts: *italics*, [links](https://example.org) and paragraphs, and no more.

`\*` is an asterisk. The rules are narrower than Markdown's, so that plain text such as "50*60*3 cm", "*1850",
"file_name_2" or "[sic]" reads as it was typed. No pattern looks past the next mark, so reading takes linear time.
"""

import re
from html import escape

from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe

# Italics do not begin or end inside a word, except in scripts that have no spaces.
_LETTER = r"[^\W\u0e00-\u0eff\u2e80-\ud7ff]"
_ITALICS = rf"(?<!{_LETTER})(?<!\*)\*(?![\s/,;)])(?P<italics>(?:\\\*|[^*\n\r])++)(?<![\s(\[])\*(?!{_LETTER}|\*)"
_IN_ADDRESS = r"[^\s\x00-\x1f()\[\]<>\\]"
# Brackets may stand in an address in pairs, as they do in many of Wikipedia's.
_ADDRESS = rf"(?:(?ai:https?://|mailto:)(?={_IN_ADDRESS})|/(?!/))(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*+\))*+"
_LINK = rf"(?<!!)\[(?=[^\S\n\r]*+[^\s\]])(?P<words>[^\[\]\n\r]++)\]\((?P<address>{_ADDRESS})\)"
_MARK = re.compile(rf"\\\*|{_ITALICS}|{_LINK}")


def as_html(text: str) -> SafeString:
    """A `<p>` for each paragraph, and a `<br>` for each other line break."""
    return mark_safe(linebreaks(_marked_up(text.strip())) if text.strip() else "")


def as_plain(text: str) -> str:
    """Without its marks. A link leaves its words."""
    if "*" not in text and "](" not in text:
        return text
    return _MARK.sub(lambda mark: as_plain(mark["italics"] or mark["words"] or "*"), text)


def _marked_up(text: str) -> str:
    parts, end = [], 0
    for mark in _MARK.finditer(text):
        parts += [escape(text[end : mark.start()]), _element(mark)]
        end = mark.end()
    return "".join([*parts, escape(text[end:])])


def _element(mark: re.Match[str]) -> str:
    if mark["italics"]:
        return f"<em>{_marked_up(mark['italics'])}</em>"
    if mark["words"]:
        return f'<a href="{escape(mark["address"])}">{_marked_up(mark["words"])}</a>'
    return "*"
