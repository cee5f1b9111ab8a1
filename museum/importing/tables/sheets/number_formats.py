"""The number formats that are part of what a cell says: 1985.10, 007, INV-0042, or a date shown as its year."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

_LITERAL = r'(?:"[^"]*"|\\.|[ /()-])*'
_DIGITS = re.compile(rf"({_LITERAL})#*(0+)(?:\.(0+))?({_LITERAL})")
_PERIODS = {"yyyy": "%Y", "mmm yyyy": "%B %Y", "mmmm yyyy": "%B %Y", "mm/yyyy": "%B %Y", "yyyy-mm": "%B %Y"}
_FIRST_DAY = date(1899, 12, 30)

# Gives None where the value says it better.
Shower = Callable[[float], str | None]


def shower_of(code: str, *, from_1904: bool = False) -> Shower | None:
    code = re.sub(r"\[[^\]]*\]", "", code[:200]).partition(";")[0]
    if period := _PERIODS.get(code.lower().replace("\\", "")):
        return partial(_period, period, 1462 * from_1904)
    if not (digits := _DIGITS.fullmatch(code)) or code == "0":
        return None
    before, after = (re.sub(r'"|\\(.)', r"\1", digits[group]) for group in (1, 4))
    return partial(_number, before, len(digits[2]), len(digits[3] or ""), after)


def _period(form: str, offset: int, days: float) -> str | None:
    return (_FIRST_DAY + timedelta(days + offset)).strftime(form) if 60 < days < 2_000_000 else None


def _number(before: str, width: int, decimals: int, after: str, value: float) -> str | None:
    """Never rounded, and a year in a column of decimals stays a year."""
    if value < 0 or round(value, decimals) != value:
        return None
    places = 0 if value.is_integer() else decimals
    return f"{before}{value:0{width + places + bool(places)}.{places}f}{after}"
