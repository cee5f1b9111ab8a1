"""Cells that hold several names, such as a painting's subjects."""

import ast
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache

from museum.importing.parsing.names import is_forename
from museum.importing.parsing.words import WORDS
from museum.importing.tables.cells import is_blank, one_line
from museum.text import fold

# In one row.
MOST_NAMES = 100
# A separator gives way to a surer one, unless it is in this many times as many cells.
_STRAY = 10
_QUOTED = r'"(?:[^"]|"")*+"'
_BRACKETED = r"\([^()|\n]*\)"
_PROTECTED = re.compile(f"{_QUOTED}|{_BRACKETED}")
# A list as Python or JavaScript prints it.
_PRINTED_LIST = re.compile(r"\[\s*['\"].*['\"]\s*\]", re.DOTALL)
_IDENTIFIER = re.compile(r"(https?://|www\.|urn:)\S+|Q\d{2,}|(?=\S*\d{5})\S+")
_CODE = re.compile(r"(?=\S*\d)\S+|\d+[A-Z]\S*\(.*|\S+\.(jpe?g|png|tiff?)|yes|no|true|false", re.IGNORECASE)
# "Materia" heads subjects in a Spanish library, and materials in an Italian or a Spanish museum.
_MATERIAL = re.compile(
    r"\b(olio|oleo|tempera|temple|acquerello|acuarela|tela|lienzo|tavola|tabla|legno|madera|carta|papel|cartone?"
    r"|rame|cobre)\b"
)
# "Washington, George, 1732-1799"
_PERSON = re.compile(r"[^,;\d]+, ([^,;\d]+)(?:, [^,;]*\d{4}[^,;]*)?")
_PLACEHOLDERS = WORDS["unknown"] | WORDS["not_given"]


def separators_of(cells: Iterable[str], *, commas: bool = True) -> str:
    """What parts the names in a column. Bars and line breaks always do; semicolons and commas if nothing surer does."""
    bare = [_PROTECTED.sub("", cell) for cell in cells]

    def cells_with(signs: str) -> int:
        return sum(any(sign in cell for sign in signs) for cell in bare)

    if cells_with("|") and _STRAY * cells_with("|") >= cells_with(";") + commas * cells_with(","):
        return "|\n"
    commas = commas and not all(_is_person(cell) for cell in bare if "," in cell)
    return "|\n;," if commas and cells_with(",") > _STRAY * cells_with("|\n;") else "|\n;"


def _is_person(cell: str) -> bool:
    found = _PERSON.fullmatch(cell)
    return bool(found and found[1][0].isupper() and is_forename(found[1]))


def split_names(cell: str, separators: str) -> list[str]:
    """Quotation marks round a name, or brackets within it, keep a separator from parting it."""
    if _PRINTED_LIST.fullmatch(cell):
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return [str(name) for name in ast.literal_eval(cell)]
    found = _name_pattern(separators).findall(cell)
    names = (quoted[1:-1].replace('""', '"') if quoted else plain for quoted, plain in found)
    return [name for name in map(str.strip, names) if name]


def names_in_place(cell: str, separators: str) -> list[str]:
    """With "" for each gap, as in the middle of "Chiens; ; Arbres"."""
    if _PRINTED_LIST.fullmatch(cell):
        return split_names(cell, separators)
    names, end = [""], 0
    for found in _name_pattern(separators).finditer(cell):
        names += [""] * (found.start() - end)
        names[-1], end = "".join(split_names(found[0], separators)), found.end()
    return names + [""] * (len(cell) - end)


@cache
def _name_pattern(separators: str) -> re.Pattern[str]:
    return re.compile(rf" *({_QUOTED}) *(?![^{separators}])|((?:{_BRACKETED}|[^{separators}])++)")


def join_names(names: Iterable[str]) -> str:
    """A cell that `split_names` reads back exactly, if semicolons are among its separators."""
    return "; ".join('"{}"'.format(name.replace('"', '""')) if _needs_quotes(name) else name for name in names)


def _needs_quotes(name: str) -> bool:
    return bool(re.search(r'[|\n;,"\[]', name)) or "(" in re.sub(_BRACKETED, "", name)


def usable_names(names: Iterable[str]) -> list[str]:
    """Each once, in its first spelling and in alphabetical order, without placeholders and identifiers."""
    by_key: dict[str, str] = {}
    for name in filter(None, map(usable_name, names)):
        by_key.setdefault(fold(name), name)
    return [by_key[key] for key in sorted(by_key)]


@lru_cache(maxsize=10_000)
def usable_name(name: str) -> str:
    """Empty for a placeholder or an identifier."""
    # Libraries end a heading with a full stop, which is no part of it unless it ends an abbreviation.
    name = re.sub(r"(?<=[^\W\d]{4})\.$", "", one_line(name))
    says_nothing = is_blank(name) or not (key := fold(name)) or key in _PLACEHOLDERS
    return "" if says_nothing or _IDENTIFIER.fullmatch(name) else name


def are_names(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column lists words, as opposed to identifiers, addresses or materials."""
    separators = separators_of(cells)
    names = [name for cell in cells for name in split_names(cell[:2000], separators)]
    others = [name for name in names if _CODE.fullmatch(name) or _IDENTIFIER.fullmatch(name)]
    if fold(heading).startswith("materia"):
        others += [name for name in names if _MATERIAL.search(fold(name))]
    return 2 * len(others) <= len(names)
