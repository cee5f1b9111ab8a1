"""What to offer while a visitor types."""

from heapq import nlargest
from typing import NamedTuple

from django.utils.translation import gettext as _

from corridors.directory import directory_of
from corridors.foreign_text import foreign_language
from corridors.plan import FloorPlan
from corridors.search.ranking import match_labels
from museum.models import Painting
from museum.search.labels import Part
from museum.search.query import respell
from museum.text import fold

CORRIDORS, IN_ALL = 4, 8


class Suggestion(NamedTuple):
    name: str
    note: str
    url: str
    # That of the name, if it is not the page's.
    lang: str
    is_title: bool = False


def suggest(plan: FloorPlan, typed: str) -> list[Suggestion]:
    """Corridors and then paintings whose names it may be the start of."""
    matches = match_labels(plan, typed, unfinished=True)
    meant = respell(typed, matches.corrections)
    named = [corridor for section in directory_of(plan).values() for corridor in section.named(meant)]
    # Small words are not required, so "van g" also names Gothic.
    start = f" {fold(meant)}"
    as_typed = [corridor for corridor in named if start in f" {fold(corridor.name)}"] if " " in meant else []
    corridors = nlargest(CORRIDORS, as_typed or named, key=lambda corridor: corridor.size)
    titled = matches.paintings[matches.parts >= Part.TITLE][: IN_ALL - len(corridors)]
    return [
        Suggestion(each.name, str(each.kind.label), each.url, foreign_language(each.name)) for each in corridors
    ] + [
        Suggestion(each.title, _note(plan, each), each.get_absolute_url(), foreign_language(each.title), is_title=True)
        for each in plan.records(titled.tolist())
    ]


def _note(plan: FloorPlan, painting: Painting) -> str:
    """Only the date tells one of an artist's self-portraits from another."""
    return ", ".join(filter(None, [plan.byline(painting) or _("Unknown artist"), painting.date]))
