"""Telling artists of one name apart by their dates."""

import re

from museum.text import fold

# Catalogues disagree about a birth or a death by this many years, but a parent and a child differ by more.
LEEWAY = 10
_YEAR = re.compile(r"(?<!\d)\d{3,4}(?![\ds])")
_BORN = re.compile(r"\b(b|born|nee?|geb|geboren|nacid[oa]|nat[oa])\b|^n \d")
_DIED = re.compile(r"\b(d|died|morte?|gest|gestorben|overleden|muert[oa]|morto)\b|^m \d")
_WORKING = re.compile(r"\b(act|activ[eoa]|actif|attiv[oa]|fl|flourished|exh|exhibited|documented|tatig|werkzaam)\b")


def different_people(dates: str, other_dates: str) -> bool:
    """Only where the two can be compared, and neither the births nor the deaths agree."""
    ends = zip(_lifespan(dates), _lifespan(other_dates), strict=True)
    gaps = [abs(one - other) for one, other in ends if one and other]
    return bool(gaps) and min(gaps) > LEEWAY


def _lifespan(dates: str) -> tuple[int | None, int | None]:
    words, years = fold(dates), [int(year) for year in _YEAR.findall(dates)]
    if not years:
        return None, None
    whole = years[-1] - years[0] > LEEWAY and not _WORKING.search(words)
    born = whole or _BORN.search(words) or dates.startswith("*")
    died = whole or _DIED.search(words) or "†" in dates
    return years[0] if born else None, years[-1] if died else None
