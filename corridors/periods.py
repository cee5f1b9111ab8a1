"""Periods: half-centuries from 1400, when collections grow dense, and whole centuries before."""

from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from museum.languages import active_code

HALVES_FROM = 1400
# The languages that number centuries in Roman numerals, each with what follows the first and the others.
ROMAN = {"fr": ("er", "e"), "es": ("", ""), "it": ("", "")}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class Period(NamedTuple):
    first: int
    last: int

    @property
    def slug(self) -> str:
        return f"{-self.first}-{-self.last}-bc" if self.first < 0 else f"{self.first}-{self.last}"

    @property
    def years(self) -> str:
        if self.first < 0:
            return _("%(first)d–%(last)d BC") % {"first": -self.first, "last": -self.last}
        return f"{self.first}–{self.last}"

    @property
    def name(self) -> str:
        if self.first < 0:
            return _("%(nth)s century BC") % {"nth": _nth(-self.first // 100)}
        century = {"nth": _nth(self.first // 100 + 1)}
        if self.first < HALVES_FROM:
            return _("%(nth)s century") % century
        return (_("Late %(nth)s century") if self.first % 100 else _("Early %(nth)s century")) % century


def _nth(number: int) -> str:
    if (endings := ROMAN.get(active_code())) and 0 < number < 40:
        return "X" * (number // 10) + _UNITS[number % 10] + endings[number > 1]
    # Some languages' ordinals come with markup, and a corridor's name is text.
    return strip_tags(str(ordinal(number)))


def period_of(year_from: int | None, year_to: int | None) -> Period | None:
    """The period that holds the middle of a painting's years."""
    years = [year for year in (year_from, year_to) if year is not None]
    if not years:
        return None
    middle = sum(years) // len(years)
    span = 50 if middle >= HALVES_FROM else 100
    first = middle // span * span
    return Period(first, first + span - 1)
