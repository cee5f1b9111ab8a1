"""Which paintings are in which corridors, as arrays, so that NumPy can work on all corridors at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from corridors.kinds import Corridor
from recommender.model.predictions import Ids


class Membership:
    def __init__(self, corridors: list[Corridor], paintings: Sequence[Ids]) -> None:
        """Those of one kind stand together. Each has some `paintings`, unless none has any."""
        self.corridors = corridors
        # Every corridor's paintings, one corridor after another.
        self.members = np.concatenate(paintings)
        self.sizes = np.array([len(each) for each in paintings])
        self._starts = self.sizes.cumsum() - self.sizes
        self._kinds: dict[str, tuple[int, int]] = {}
        for place, corridor in enumerate(corridors):
            self._kinds[corridor.kind.name] = self._kinds.get(corridor.kind.name, (place,))[0], place + 1

    def totals(self, values: np.ndarray) -> np.ndarray:
        """For each corridor, the sum of values given for each of `members`."""
        return np.add.reduceat(values, self._starts, dtype=np.float32) if len(values) else np.zeros(len(self.corridors))

    def span_of(self, kind: str) -> tuple[int, int]:
        """Where the corridors of that kind begin and end."""
        return self._kinds.get(kind, (0, 0))

    def counts(self, kind: str, among: np.ndarray) -> tuple[list[Corridor], np.ndarray]:
        """The corridors of that kind, and how many paintings of each are marked in `among`, an array by painting id."""
        first, stop = self.span_of(kind)
        if first == stop:
            return [], np.zeros(0, np.int32)
        starts = self._starts[first:stop]
        members = self.members[starts[0] : starts[-1] + self.sizes[stop - 1]]
        return self.corridors[first:stop], np.add.reduceat(among.take(members), starts - starts[0], dtype=np.int32)

    def places_of(self, painting: int) -> list[int]:
        """Where its corridors are in `corridors`."""
        places, starts = self._by_painting
        return places[starts[painting] : starts[painting + 1]].tolist() if painting + 1 < len(starts) else []

    @cached_property
    def _by_painting(self) -> tuple[np.ndarray, np.ndarray]:
        """The places of one painting's corridors after another's; and by id, where each one's begin."""
        places = self.corridors_at(np.argsort(self.members, kind="stable")).astype(np.int32)
        return places, np.concatenate([[0], np.bincount(self.members).cumsum()])

    def corridors_at(self, places: np.ndarray) -> np.ndarray:
        """For these places in `members`, their corridors' places."""
        return np.asarray(self._starts.searchsorted(places, side="right") - 1)
