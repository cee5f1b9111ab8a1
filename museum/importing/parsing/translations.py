"""Columns that give a title or a description again, in another language or wording. They become label fields."""

from collections.abc import Collection

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS
from museum.importing.parsing.columns import Columns, Sheet
from museum.importing.parsing.headings import WEAK_RANK, kind_beside, ranked_field, words_of
from museum.importing.parsing.words import WORDS
from museum.text import fold

_FIELDS = ("title", "description", "medium")
# Each language's English name, by its code and its names.
_LANGUAGES = {
    fold(str(word)): str(language["name"])
    for code, language in LANG_INFO.items()
    if code in WORDS["languages"]
    for word in (code, language["name"], language["name_local"])
} | {"eng": "English", "zh": "Chinese", "chinese": "Chinese"}


def translated_columns(sheet: Sheet, columns: Columns, used: Collection[int]) -> dict[int, tuple[str, str]]:
    """Each one's field and the name of its label field, by its place. Further titles have "" for a name."""
    found = {}
    for at, heading in sheet.spare(used):
        words = words_of(heading)
        ends = [end for end in (-1, 0) if len(words) > 1 and words[end] in _LANGUAGES]
        language = _LANGUAGES[words.pop(ends[0])] if ends else ""
        field, rank = ranked_field(" ".join(words)) or ("", WEAK_RANK)
        if language and field in _FIELDS and field in columns and rank < WEAK_RANK:
            found[at] = field, f"{COLUMN_LABELS[field]} ({_(language)})"
        elif "title" in columns and (kind_beside(heading) == "other_titles" or (field == "title" and rank < WEAK_RANK)):
            found[at] = "title", ""
    return found
