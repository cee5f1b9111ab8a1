"""Files of ratings, and of pairs to predict, as arrays. Needs no museum. Identifiers are text."""

import math
import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from museum.importing.records import ImportRefused, RowProblem
from museum.importing.tables.cells import is_blank, one_line, parse_number, unprotect
from visitors.rating_files.columns import ITEM, RATING, SOURCE, TIME, USER, find_columns
from visitors.rating_files.scales import FIVE, Scale
from visitors.rating_files.times import Times

WORDS = {"terrible": 1, "bad": 2, "neutral": 3, "good": 4, "excellent": 5}
LONGEST_ID = 255
_STRAY_SEPARATOR = "It has more cells than there are columns. Put quotation marks round any cell with a comma in it."
_TOTAL = re.compile(r"(grand )?(total|sum|average|mean):?", re.IGNORECASE)

OnProblem = Callable[[RowProblem], None]


@dataclass(frozen=True)
class Pairs:
    """`user[n]` and `item[n]` are positions in `users` and `items`, and `row[n]` is where the file has them."""

    users: list[str]
    items: list[str]
    user: NDArray[np.int32]
    item: NDArray[np.int32]
    row: NDArray[np.int32]


@dataclass(frozen=True)
class RatingsFile(Pairs):
    """No pair comes twice. `value` runs from 1 to 5, unrounded; `scale` is the file's own."""

    value: NDArray[np.float32]
    scale: Scale
    # Each item's ref, and the key of its source where the file gives one.
    refs: list[tuple[str, str]]
    # Rows with an empty rating, and rows whose pair has a later rating.
    unrated: int
    superseded: int


class _BadCell(Exception):
    pass


class _Numbering(dict[str, int]):
    """Gives each new identifier the next number. Each spelling is cleaned only once, as it may come a million times."""

    def __init__(self, role: str) -> None:
        self.role = role
        self.names: dict[str, int] = {}

    def __missing__(self, cell: str) -> int:
        name = one_line(unprotect(cell))
        if not name and self.role != SOURCE:
            raise _BadCell(f"It has no {self.role}.")
        if len(name) > LONGEST_ID:
            raise _BadCell(f"Its {self.role} is longer than {LONGEST_ID} characters.")
        self[cell] = code = self.names.setdefault(name, len(self.names))
        return code


def _parse_rating(cell: str, scale: Scale) -> float | None:
    """On the file's scale. None is no rating."""
    word = unicodedata.normalize("NFKC", one_line(cell)).lower()
    value = float(scale.from_five(WORDS[word])) if word in WORDS else parse_number(word)
    if value is None and "e" in word:
        with suppress(ValueError):
            value = float(word)
    if (value is None and not is_blank(word)) or (value and math.isinf(value)):
        raise _BadCell(f"The rating {cell[:40]!r} is neither a number nor one of {', '.join(WORDS)}.")
    return value


def read_ratings(path: Path | str, scale: Scale | None = None, on_problem: OnProblem | None = None) -> RatingsFile:
    """Raises ImportRefused. A row that cannot be read goes to `on_problem` or, without that, refuses the file."""
    path, given = Path(path), scale or FIVE
    columns = find_columns(path, (USER, ITEM, RATING))
    users, items, sources = _Numbering(USER), _Numbering(ITEM), _Numbering(SOURCE)
    parse_rating = lru_cache(10_000)(partial(_parse_rating, scale=given))
    at_user, at_item, at_rating = (columns.places[role] for role in (USER, ITEM, RATING))
    at_source = columns.places.get(SOURCE)
    at_time = columns.places.get(TIME)
    times = Times()
    codes, values, unrated = array("i"), array("d"), 0
    for number, cells in columns.rows:
        try:
            if len(cells) != columns.width:
                cells = _padded(cells, columns.width)
            if (value := parse_rating(cells[at_rating])) is None:
                unrated += 1
                continue
            source = 0 if at_source is None else sources[cells[at_source]]
            codes.extend((number, users[cells[at_user]], items[cells[at_item]], source))
            values.append(value)
            if at_time is not None:
                times.append(cells[at_time])
        except _BadCell as bad:
            if _is_total(cells):
                continue
            if on_problem is None:
                raise ImportRefused(f"{path.name}, row {number}: {bad}") from bad
            on_problem(RowProblem(number, str(bad)))
    if not values and not on_problem and unrated:
        raise ImportRefused(f"The rating column of {path.name} is empty.")
    row, user, item, source_codes = np.frombuffer(codes, np.int32).reshape(-1, 4).T
    _check_scale(np.frombuffer(values), row, given, path)
    refs, item = _by_source(list(items.names), list(sources.names), item, source_codes)
    last = last_of_each_pair(user, item)
    if at_time is not None and len(last) < len(values):
        last = _latest(user, item, row, times, path)
    last = np.sort(last)
    five = given.to_five(np.frombuffer(values)[last]).astype(np.float32)
    pairs = list(users.names), _item_names(refs), user[last], item[last], row[last]
    return RatingsFile(*pairs, value=five, scale=given, refs=refs, unrated=unrated, superseded=len(values) - len(last))


def read_pairs(path: Path | str) -> Pairs:
    """Every row, in the file's order. Raises ImportRefused."""
    path = Path(path)
    columns = find_columns(path, (USER, ITEM))
    users, items, codes = _Numbering(USER), _Numbering(ITEM), array("i")
    for number, cells in columns.rows:
        try:
            cells = _padded(cells, columns.width)
            codes.extend((users[cells[columns.places[USER]]], items[cells[columns.places[ITEM]]], number))
        except _BadCell as bad:
            raise ImportRefused(f"{path.name}, row {number}: {bad}") from bad
    user, item, row = np.frombuffer(codes, np.int32).reshape(-1, 3).T.copy()
    return Pairs(list(users.names), list(items.names), user, item, row)


def _is_total(cells: list[str]) -> bool:
    """A spreadsheet's last line: its label, a figure, and nothing else."""
    return "" in cells and any(_TOTAL.fullmatch(cell) for cell in cells)


def _padded(cells: list[str], width: int) -> list[str]:
    if any(cells[width:]):
        raise _BadCell(_STRAY_SEPARATOR)
    return cells + [""] * (width - len(cells))


def _check_scale(values: NDArray[np.float64], row: NDArray[np.int32], scale: Scale, path: Path) -> None:
    """One rating off the scale casts doubt on all the others, so none is read."""
    low, high = scale.low, scale.high
    outside = np.flatnonzero(np.abs(values - (low + high) / 2) > (high - low) * (0.5 + 1e-9))
    if len(outside):
        raise ImportRefused(
            f"{path.name}, row {row[outside[0]]}: the rating {values[outside[0]]:g} is not on the scale of "
            f"{low:g} to {high:g}. The file's ratings run from {values.min():g} to {values.max():g}. "
            "Give the worst and best rating possible with --scale LOW HIGH, or correct the file."
        )


def _by_source(
    items: list[str], sources: list[str], item: NDArray[np.int32], source: NDArray[np.int32]
) -> tuple[list[tuple[str, str]], NDArray[np.int32]]:
    """One ref in two sources is two items."""
    if not sources:
        return [(ref, "") for ref in items], item
    keys, positions = np.unique(item.astype(np.int64) * len(sources) + source, return_inverse=True)
    refs = [(items[key // len(sources)], sources[key % len(sources)]) for key in keys.tolist()]
    return refs, positions.astype(np.int32)


def _item_names(refs: list[tuple[str, str]]) -> list[str]:
    uses = Counter(ref for ref, _ in refs)
    return [f"{source}:{ref}" if source and uses[ref] > 1 else ref for ref, source in refs]


def _latest(
    user: NDArray[np.int32], item: NDArray[np.int32], row: NDArray[np.int32], times: Times, path: Path
) -> NDArray[np.intp]:
    _keys, pair, counts = np.unique(_pair_keys(user, item), return_inverse=True, return_counts=True)
    first, *others = (order[last_of_each_pair(user[order], item[order])] for order in times.orders(counts[pair] > 1))
    if others and len(doubtful := first[first != others[0]]):
        raise ImportRefused(
            f"{path.name}, row {row[doubtful[0]]}: this user rated the item twice, and the dates do not show whether "
            "the day or the month comes first. Write them as 2024-06-02."
        )
    return first


def _pair_keys(users: NDArray[np.integer], items: NDArray[np.integer]) -> NDArray[np.int64]:
    """One number for each pair: `unique` over two columns is ten times slower."""
    return users.astype(np.int64) * (int(items.max(initial=0)) + 1) + items.astype(np.int64)


def last_of_each_pair(users: NDArray[np.integer], items: NDArray[np.integer]) -> NDArray[np.intp]:
    """The position at which each pair of user and item last comes, by rising user and then item."""
    pairs = _pair_keys(users, items)
    _pairs, from_the_end = np.unique(pairs[::-1], return_index=True)
    return len(pairs) - 1 - from_the_end
