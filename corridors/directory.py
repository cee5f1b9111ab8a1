"""The directory: every corridor, by kind."""

from dataclasses import dataclass
from functools import cached_property

from corridors import cache
from corridors.kinds import FOR_YOU, KINDS, Corridor, Kind
from corridors.plan import FloorPlan
from museum.search import words_of
from museum.text import fold

OVERVIEW = 12
OTHER_LETTERS = "#"


@dataclass(frozen=True)
class Section:
    """All the corridors of one kind."""

    kind: Kind
    corridors: list[Corridor]

    @cached_property
    def by_letter(self) -> dict[str, list[Corridor]]:
        letters: dict[str, list[Corridor]] = {}
        for corridor in self.corridors:
            letter = self.kind.filed_as(corridor)[:1].upper()
            # An alphabet has cases. Ideographs would make an index as long as the list.
            letters.setdefault(letter if letter.isupper() else OTHER_LETTERS, []).append(corridor)
        return dict(sorted(letters.items()))

    @cached_property
    def largest(self) -> list[Corridor]:
        """The few with most paintings, in the section's own order."""
        few = set(sorted(self.corridors, key=lambda corridor: -corridor.size)[:OVERVIEW])
        return [corridor for corridor in self.corridors if corridor in few]

    def named(self, query: str) -> list[Corridor]:
        """Those in whose name each word of the query begins a word."""
        words = [f" {word}" for word in words_of(query)]
        return [corridor for corridor, name in self._names.items() if words and all(word in name for word in words)]

    @cached_property
    def _names(self) -> dict[Corridor, str]:
        return {each: " ".join(["", fold(each.name), *each.aliases]) for each in self.corridors}


@cache.cached(cache.directories, worded=True)
def directory_of(plan: FloorPlan) -> dict[str, Section]:
    """By the kind's name."""
    sections = {}
    for kind in sorted(KINDS.values(), key=lambda kind: kind.directory_place):
        corridors = [corridor for corridor in plan.listed if corridor.kind is kind]
        sections[kind.name] = Section(kind, sorted(corridors, key=kind.filed_as) if kind.alphabetical else corridors)
    del sections[FOR_YOU]
    return sections
