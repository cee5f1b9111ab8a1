"""The directory: every corridor, by kind."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from corridors import cache
from corridors.kinds import FOR_YOU, KINDS, Corridor, Kind
from corridors.plan import FloorPlan
from museum.search.query import required, words_of
from museum.search.terms import terms_of
from museum.search.vocabulary import beginning_with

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
        terms = [term for word in required(words_of(query)) for term in word.text.split()]
        return self.having([beginning_with(self._terms, term) for term in terms])

    def having(self, wanted: Sequence[Collection[str]]) -> list[Corridor]:
        """Those whose name, or a former one, has a term from each of these."""
        places = [{place for term in terms for place in self._places.get(term, ())} for terms in wanted]
        return [self.corridors[place] for place in sorted(set.intersection(*places))] if places else []

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, corridor in enumerate(self.corridors):
            for term in terms_of(" ".join([corridor.name, *corridor.aliases])):
                places[term].append(place)
        return places

    @cached_property
    def _terms(self) -> list[str]:
        return sorted(self._places)


@cache.cached(cache.directories, worded=True)
def directory_of(plan: FloorPlan) -> dict[str, Section]:
    """By the kind's name."""
    sections = {}
    for kind in sorted(KINDS.values(), key=lambda kind: kind.directory_place):
        corridors = [corridor for corridor in plan.corridors.values() if corridor.kind is kind]
        sections[kind.name] = Section(kind, sorted(corridors, key=kind.filed_as) if kind.alphabetical else corridors)
    del sections[FOR_YOU]
    return sections
