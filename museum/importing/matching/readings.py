"""Whether what an earlier release read, and what is read now, may come from one and the same cell."""

import html
import re
from collections.abc import Iterable

from django.utils.html import strip_tags

from museum.importing.fields import Values
from museum.text import fold

# The note on a painting whose row has been read as rows are now.
READ_IN_FULL = "read_in_full"


def is_joint_text(imported: Values) -> bool:
    """Whether it was imported before makers were told apart, so that its artist is the whole of a cell."""
    return "makers" not in imported


def names_all(text: str, makers: Iterable[Values]) -> bool:
    """Whether each word of each maker's name is in the text."""
    return {word for maker in makers for word in fold(maker["name"]).split()} <= set(fold(text).split())


def outline(text: str) -> str:
    """The same for a cell with and without its tags or its translation, and in any encoding of one byte a letter."""
    return " ".join(_plain(text).encode("ascii", "replace").decode().lower().split())


def is_same_text(old: str, new: str) -> bool:
    if outline(old) != outline(new):
        return False
    # What was misread was read as Windows-1252.
    return fold(_plain(old)) == fold(_plain(new)) or old.encode("cp1252", "ignore").decode("cp1252") == old


def may_be_same_cell(old: str, new: str) -> bool:
    """Also with more or less of it taken."""
    before, after = (set(fold(_without_markup(text)).split()) for text in (old, new))
    return before <= after or after <= before or is_same_text(old, new)


def _plain(text: str) -> str:
    return _without_markup(text).partition("|")[0]


def _without_markup(text: str) -> str:
    return html.unescape(strip_tags(text)) if re.search("[<&]", text) else text
