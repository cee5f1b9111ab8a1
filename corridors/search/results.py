"""A search's results: what its query finds, narrowed by its filters, and what other filters would leave."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corridors.kinds import KINDS, Corridor
from corridors.plan import corridor_at
from corridors.search.address import Search
from corridors.search.colours import colour_counts, richest_in
from corridors.search.ranking import found_by
from corridors.visit import Visit
from recommender.model.predictions import Ids

Mask = NDArray[np.bool_]


class Option(NamedTuple):
    corridor: Corridor
    # How many results there are with this filter in place of any other of its kind.
    size: int


class Results:
    def __init__(self, visit: Visit, search: Search) -> None:
        self.visit, self.search = visit, search
        self.found = found = found_by(visit, search.query)
        # None for a corridor that has gone, which leaves no results.
        self.chosen = {
            kind: corridor_at(visit.plan, KINDS[kind].slug(key), visit.plan.catalogued) for kind, key in search.filters
        }
        self._filters = {kind: self._mask(each.published if each else None) for kind, each in self.chosen.items()}
        self.paintings, self.by_picture = found.paintings, found.by_picture
        if search.colour:
            coloured = richest_in(visit.model, search.colour)
            self._filters["colour"] = self._hung(self._mask(coloured))
            if not search.query:
                self.paintings, self.by_picture = coloured, np.zeros(len(coloured), bool)
        if self._filters:
            kept = self._left().take(self.paintings, mode="clip")
            self.paintings, self.by_picture = self.paintings[kept], self.by_picture[kept]

    @property
    def hung(self) -> Ids:
        unhung = self.visit.plan.unhung
        return self.paintings[~self._mask(unhung)[self.paintings]] if len(unhung) else self.paintings

    def options(self, kind: str, most: int) -> list[Option]:
        """The filters of that kind that would leave most."""
        corridors, counts = self.visit.plan.catalogue.counts(kind, self._left(but=kind))
        least = np.partition(counts, -most)[-most] if len(counts) > most else 0
        some = np.flatnonzero(counts >= max(least, 1))
        best = some[np.argsort(-counts[some], kind="stable")[:most]]
        return [Option(corridors[n], size) for n, size in zip(best.tolist(), counts[best].tolist(), strict=True)]

    def all_options(self, kind: str) -> list[Option]:
        """All that would leave something, in the floor plan's order."""
        corridors, counts = self.visit.plan.catalogue.counts(kind, self._left(but=kind))
        return [Option(corridor, size) for corridor, size in zip(corridors, counts.tolist(), strict=True) if size]

    def colours(self) -> dict[str, int]:
        """How many results each colour of the palette would leave."""
        return colour_counts(self.visit.model, self._hung(self._left(but="colour")))

    def _left(self, but: str = "") -> Mask:
        left = self._found
        for kind, mask in self._filters.items():
            left = left if kind == but else left & mask
        return left

    @cached_property
    def _found(self) -> Mask:
        return self._mask(self.found.paintings)

    def _hung(self, mask: Mask) -> Mask:
        """For a while the taste model knows the colours of an image that has been withheld."""
        return mask & ~self._mask(self.visit.plan.unhung)

    def _mask(self, paintings: Ids | None) -> Mask:
        """By painting id. Its last entry is False, and stands for every id past the last that is published."""
        mask = np.zeros(self.visit.plan.published[-1:].sum() + 2, bool)
        if paintings is not None:
            mask.put(paintings, True, mode="clip")
        mask[-1] = False
        return mask
