"""What a typed query asks for: words, and perhaps a span of years."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from museum.dates import is_date_word, read_span
from museum.search.terms import SMALL_WORDS, UNSPACED, terms_of
from museum.text import fold

LONGEST_QUERY = 200
MOST_WORDS = 12

_QUOTED = re.compile(r'["“”„«»]([^"“”„«»]+)["“”„«»]')
_RUN = re.compile(f"[{UNSPACED}]+|[^ {UNSPACED}]+")
# 14.76.6 is an inventory number, and 1880-90 a date.
_NUMBERED = re.compile(r"\d[.:,_]\d|\d-\d+-\d|^0")
_EASTERN_DATES = {r"(\d+) ?(?:世紀|世纪|세기)": r" \1th century ", r"(\d{4})年代": r" \1s ", r"(\d{4})[年년]": r" \1 "}


@dataclass(frozen=True)
class Word:
    """One thing that a label must have. With several terms, it must have them in a row."""

    # Terms, parted by spaces.
    text: str
    # In quotation marks: it has no other forms, and is not corrected.
    exact: bool = False
    # For a date, the first and last year.
    years: tuple[int, int] | None = None

    @property
    def is_plain(self) -> bool:
        return not self.exact and not self.years and not any(sign == " " or sign.isdigit() for sign in self.text)


def clean_query(typed: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", typed[: 2 * LONGEST_QUERY]).split())[:LONGEST_QUERY]


def words_of(query: str) -> list[Word]:
    """In the order typed, small words included."""
    words = []
    for number, text in enumerate(_QUOTED.split(clean_query(query))):
        words += [Word(" ".join(terms_of(text)), exact=True)] if number % 2 else _unquoted(text)
    return [word for word in words if word.text]


def required(words: list[Word]) -> list[Word]:
    """All but the small words, unless there are no others."""
    telling = [word for word in words if word.exact or word.text.replace(" ", "") not in SMALL_WORDS]
    return list(dict.fromkeys(telling or words))[:MOST_WORDS]


def respell(query: str, corrections: Mapping[str, str], *, capitals: bool = False) -> str:
    """The query as typed, but for the words whose folded spellings are given others. They may keep their `capitals`."""

    def spell(found: re.Match[str]) -> str:
        if (meant := corrections.get(fold(found[0]))) is None:
            return found[0]
        return meant.capitalize() if capitals and found[0].istitle() else meant

    return re.sub(r"[\w\u0300-\u036f]+", spell, query)


def _unquoted(text: str) -> list[Word]:
    for eastern, western in _EASTERN_DATES.items():
        text = re.sub(eastern, western, text)
    words = []
    for may_be_date, group in groupby(text.split(), _may_be_in_date):
        typed = list(group)
        if may_be_date and not SMALL_WORDS.issuperset(typed) and (years := read_span(" ".join(typed))):
            words.append(
                Word(" ".join(term for term in terms_of(" ".join(typed)) if term not in SMALL_WORDS), years=years)
            )
        else:
            words += [Word(" ".join(terms_of(piece))) for each in typed for piece in _pieces(each)]
    return words


def _may_be_in_date(typed: str) -> bool:
    return not _NUMBERED.search(typed) and all(
        word in SMALL_WORDS or is_date_word(word) for word in fold(typed).split()
    )


def _pieces(typed: str) -> list[str]:
    """The words of "self-portrait" are found apart, and the parts of "SK-A-12" only together."""
    return [typed] if any(map(str.isdigit, typed)) else _RUN.findall(fold(typed))
