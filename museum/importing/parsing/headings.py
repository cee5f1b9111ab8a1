"""Which field a column's heading names."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from museum.dimensions import speaks_of_frame
from museum.importing.fields import LIST_FIELDS
from museum.importing.parsing.words import HEADINGS, WORDS
from museum.models.fields import CATALOGUE_FIELDS
from museum.text import fold

_FILLER_WORDS = set(
    """object objects artwork work painting item record primary main display preferred the of and to or
    oeuvre tableau de d l du la le et principal objekt werk werks werkes des der und van het en
    obra del y opera dell di della e""".split()  # noqa: SIM905
)
# With one of these before it, "title" or "artist" is not the painting's.
_OTHER_THINGS = {
    *("series", "exhibition", "book", "job", "department", "style", "alt", "is", "has", "num"),
    *("related", "former", "previous", "photo", "sort", "file", "image", "data", "metadata", "cover", "donor"),
}
_SCHEME = re.compile(r"^\s*(dublin core|dcterms|dct|dc|schema|edm|o|item type metadata)\s*[:._/ ]\s*", re.IGNORECASE)
_REMARK = re.compile(r"\([^)]*\)|\[[^\]]*\]|@\w+$|\^\^.*|\|.*")
_TAIL = re.compile(rf" ({'|'.join(sorted(WORDS['languages']))}|eng|english|1|(in |en )?(cm|mm|in|inch|inches))$")


WEAK_RANK = 1000
# A column that fills one of these may bear the heading of another field: "Inventory number", "Object name".
SHARING_FIELDS = ("inventory_number", "object_type")
Ranks = dict[str, tuple[str, int]]


def _ranks(*tables: Mapping[str, str], only: str = "") -> Ranks:
    """Each heading, folded and without its spaces, with its field and its place among that field's headings."""
    ranks: Ranks = {}
    for field in [only] if only else dict.fromkeys(field for table in tables for field in table):
        listed = ",".join(table.get(field, "") for table in tables).split(",")
        for place, heading in enumerate(filter(None, map(fold, listed))):
            ranks.setdefault(heading.replace(" ", ""), (field, place))
    return ranks


@cache
def _sure_and_weak(only: str) -> tuple[Ranks, Ranks]:
    own = {field.name: f"{_TAIL.sub('', fold(field.name))}, {field.headings}" for field in CATALOGUE_FIELDS}
    numbers = {"ref": f"{_INVENTORY.headings}, {HEADINGS['sure']['inventory_number']}"}
    weak = {field.name: field.weak_headings for field in CATALOGUE_FIELDS}
    return (
        _ranks({"ref": ""} | own, HEADINGS["sure"], numbers, HEADINGS["last"], only=only),
        _ranks(weak, HEADINGS["weak"], only=only),
    )


_INVENTORY = next(field for field in CATALOGUE_FIELDS if field.name == "inventory_number")
_BESIDE = _ranks(HEADINGS["beside"])
_PLAIN_PARTS = _ranks(HEADINGS["plain_maker_parts"])
_PARTS = _PLAIN_PARTS | _ranks(HEADINGS["maker_parts"])
_MAKER_WORDS = {word: kind for word, (kind, _place) in _ranks(HEADINGS["maker"]).items()}


def words_of(heading: str) -> list[str]:
    """Folded, and parted where a capital or a number begins."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", _SCHEME.sub("", heading[:200]))).split()


@lru_cache(maxsize=10_000)
def ranked_field(heading: str, only: str = "") -> tuple[str, int] | None:
    """The field that a heading names, and a rank: the lower, the surer. It may be asked of `only` one field.

    The rank grows with the heading's place in its field's list, and with what had to be dropped to find it there:
    a language or unit at its end, or words such as "object". From WEAK_RANK up, it is only a guess.
    """
    found = _ranked_field(heading, only)
    if not found or found[0] in ("ref", "image"):
        return found
    is_of_record = found[0] in ("artist", "date") and "record" in words_of(heading)
    return None if is_of_record or _is_of_something_else(heading) else found


def _is_of_something_else(heading: str) -> bool:
    """As "Date (acquired)", "Size (framed)" and "Description (internal)" are."""
    remarks = " ".join(_REMARK.findall(heading[:200]))
    words = set(fold(remarks).split())
    is_withheld = "not" in words and not words.isdisjoint(("public", "publish", "published", "publication", "web"))
    return bool(words) and (is_withheld or bool(words & WORDS["other_meanings"]) or speaks_of_frame(remarks))


def _ranked_field(heading: str, only: str) -> tuple[str, int] | None:
    sure, weak = _sure_and_weak(only)
    bare = _REMARK.sub(" ", _SCHEME.sub("", heading[:200]))
    spaced = " ".join(words_of(bare))
    for penalty, words in enumerate([spaced.split(), _TAIL.sub("", spaced).split()]):
        whole = "".join(words)
        core = "".join(word for word in words if word not in _FILLER_WORDS)
        # "OBJECTDATE" has no gaps to find its words by.
        unprefixed = re.sub("^(object|objekt|artwork|item|primary)|display", "", whole)
        for names, name in (sure, whole), (weak, whole), (sure, core), (sure, unprefixed):
            if name in names:
                field, rank = names[name]
                return field, 4 * rank + 2 * penalty + 50 * (name != whole) + WEAK_RANK * (names is weak)
    if only:
        return None
    if maker_part(heading) == (1, "name") and "1" in spaced:
        return "artist", WEAK_RANK - 1
    return _field_by_parts(bare, spaced.split()) or _numbered_list(spaced)


def kind_beside(heading: str) -> str:
    """Which of the lists under [beside] in headings.toml has it, whatever its number."""
    words = [word for word in words_of(_REMARK.sub(" ", heading)) if not word.isdigit()]
    return _BESIDE.get("".join(words), ("",))[0]


def maker_part(heading: str) -> tuple[int, str] | None:
    """Which maker a heading speaks of, counted from 1, and what it says: "Artist 2 role" is (2, "role")."""
    words = words_of(re.sub(r"\(s\)|['’]s\b", "", heading))
    kinds = [_MAKER_WORDS.get(word) for word in words]
    number = next((int(word) for word in words if re.fullmatch(r"\d\d?", word)), 2 if "second" in kinds else 1)
    rest = "".join(word for word, kind in zip(words, kinds, strict=True) if not (kind or word.isdigit()))
    found = (_PARTS.get(rest or "name") if "who" in kinds else _PLAIN_PARTS.get(rest)) or ("",)
    return (number, found[0]) if found[0] else None


def unnumbered(heading: str) -> str:
    """What "Subject 1", "Subject2" and "subject/3" have in common."""
    return " ".join(re.sub(r"\d+", " ", fold(heading)).split())


def _numbered_list(heading: str) -> tuple[str, int] | None:
    found = ranked_field(stem) if (stem := unnumbered(heading)) != heading else None
    return (found[0], found[1] + 2) if found and found[0] in LIST_FIELDS else None


def _field_by_parts(heading: str, words: list[str]) -> tuple[str, int] | None:
    """A heading in two languages, "Titre / Title", or one such as "Full title" that ends in a field's name."""
    if len(sides := heading.split("/")) == 2 and (found := ranked_field(sides[0])):
        if (other := field_named(sides[1])) == found[0]:
            return found
        # "Artist / Culture", but not "Date / place of birth". Nor is "Subject / Title" a list of subjects.
        if not (other and found[0] in LIST_FIELDS):
            return (found[0], 2 * WEAK_RANK) if len(sides[1].split()) == 1 else None
    if 1 < len(words) <= 3 and not _OTHER_THINGS.intersection(words) and words[-1] in ("title", "artist", "creator"):
        return "title" if words[-1] == "title" else "artist", 2 * WEAK_RANK
    return None


def field_named(heading: str) -> str | None:
    """The field, such as "artist", that a heading or a metadata label names."""
    own = fold(heading[:200]).replace(" ", "_")
    found = (own, 0) if own in SHARING_FIELDS else ranked_field(heading)
    return found[0] if found else None
