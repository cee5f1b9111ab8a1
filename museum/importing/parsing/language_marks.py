"""The language that a heading names, as "Title (FR)" does, or is written in, as "Titre" is."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from museum.importing.languages import CODES, LANGUAGES, TRANSLATED, language_tagged
from museum.importing.parsing.headings import WEAK_RANK, ranked_field, words_of
from museum.text import fold

# After "title" or "artist", these are no languages: only an "@" makes them one.
_FALSE_FRIENDS = {"id", "no", "nr", "is", "mr", "ms"}
# "fr-BE", "zh_Hans" and "es-419"
_REGION = re.compile(r"(?<![^\W_])([a-z]{2,3})(?:[-_](?:[a-z]{2}|latn|cyrl|han[st]|\d{3}))+(?![^\W_])", re.IGNORECASE)
_JOINING = {"in", "en", "auf", "op", "het", "em", "lang", "version", "i18n"} | {
    *("translation", "translations", "translated", "traduction", "ubersetzung", "vertaling", "traduccion", "traduzione")
}
_WRITTEN_IN: dict[str, set[str]] = defaultdict(set)
for _code, _headings in LANGUAGES["headings"].items():
    for _heading in _headings.split(","):
        _WRITTEN_IN[fold(_heading)].add(_code)


class Marked(NamedTuple):
    field: str
    code: str
    # The heading without its language, folded, and how surely that names the field.
    bare: str
    rank: int


@lru_cache(maxsize=10_000)
def marked(heading: str) -> Marked | None:
    """None unless it names both a language and a field that can be translated."""
    for code, words in _readings(heading[:200]):
        bare = " ".join(word for word in words if word not in _JOINING)
        field, rank = ranked_field(bare) or ("", 0)
        # "Original title (FR)" is another title, not a translation.
        if field in TRANSLATED and rank < 2 * WEAK_RANK:
            return Marked(field, code, bare, rank)
    return None


def languages_of(heading: str) -> set[str]:
    """Those in which it may be written. Empty where that is not known."""
    found = marked(heading)
    return _WRITTEN_IN.get(found.bare if found else " ".join(words_of(heading)), set())


def _readings(heading: str) -> list[tuple[str, list[str]]]:
    """Each language at one of its ends, with the words that are left."""
    bare, at_sign, tag = heading.rpartition("@")
    if at_sign and (code := language_tagged(tag)):
        return [(code, words_of(bare))]
    words = words_of(_REGION.sub(_without_region, heading))
    words = [word for word in words if word == "en" or word not in _JOINING]
    if len(words) < 2:
        return []
    ends = [(words[-1], words[:-1])]
    # "El título" and "De titel" begin with an article.
    if not re.match(r"[A-Za-z][a-z] ", heading) or words[0] not in ("el", "de", "en", "et"):
        ends.append((words[0], words[1:]))
    return [(code, rest) for word, rest in ends if (code := _language_called(word))]


def _without_region(found: re.Match[str]) -> str:
    is_tag = _language_called(found[1].lower()) and fold(found[0]).split()[-1] not in _FALSE_FRIENDS
    return found[1] if is_tag else found[0]


def _language_called(word: str) -> str:
    if word in _FALSE_FRIENDS:
        return ""
    # "Engelse titel", "Deutscher Titel"
    return CODES.get(word) or CODES.get(re.sub(r"(?<=\w{5})e[rs]?$", "", word), "")
