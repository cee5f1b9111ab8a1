"""Composes a visitor's best paintings into rooms: varied in their artists, true to each love, and with one surprise."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.engine.arrays import Floats, Ints
from recommender.engine.kernels import unit_rows
from recommender.engine.taste import Hints

Mask = NDArray[np.bool_]

SIZE, BY_ONE_ARTIST = 12, 3
# They have seen what they picked, so at least half of a room is new to them.
MOST_PICKED = 6
# Where the artists are too few to make a room of so many, one may have more.
SMALLEST = 9
# A later room gathers, of the next so many, those most like its first. A cosine of 1 is worth this many windows.
WINDOW, STRANGERS_WINDOW, LIKENESS = 36, 60, 2
# Loved paintings are one love if their cosine passes this. A painting answers a love from a little more.
ONE_LOVE, ANSWERS_LOVE = 0.3, 0.4
# It answers a wish from so many standard deviations.
ANSWERS_WISH = 1.5
MOST_LOVES, MOST_LOVED = 3, 16
SURPRISES_TRIED = 48


class Room(NamedTuple):
    # In the order in which they hang.
    paintings: list[int]
    # The last of them, or none.
    surprise: int | None
    is_todays: bool = False


class Composer:
    """`vectors` and `artists` are for all paintings. `best` are the positions of those to hang, in order."""

    def __init__(self, vectors: Floats, artists: Ints, best: Ints, loved: Ints, hints: Hints) -> None:
        self._vectors, self._artists, self._best = vectors, artists.take(best), best
        # So many of them are worth going out of order for.
        self._promising = len(artists) // 4
        # All that follows goes by places in `best`.
        self._left = np.ones(len(best), bool)
        self._loves = self._find_loves(np.concatenate([hints.picked, loved])[:MOST_LOVED], hints.wished)
        # Of someone who has loved nothing yet, the order is a guess. They get the breadth of the better paintings.
        self._is_stranger = not (len(loved) or len(hints.picked) or len(hints.wished))
        self._picked = set(np.flatnonzero(np.isin(best, hints.picked)).tolist()) if len(hints.picked) else set()
        self._openers: list[int] = []

    def rooms(self, todays: Mask | None = None) -> Iterator[Room]:
        """The first has the best of everything. Before it comes one with the best of the rest that are `todays`."""
        if not self._left.any():
            return
        # Composed first, since they are likely to have seen it on an earlier day.
        first = self._mixed(self._left)
        if todays is not None and np.count_nonzero(share := todays & self._left) >= SIZE:
            yield self._mixed(share)._replace(is_todays=True)
        yield first
        turn = 0
        while self._left.any():
            yield self._themed(turn)
            turn += 1

    def _mixed(self, among: Mask) -> Room:
        places = np.flatnonzero(among)
        if self._is_stranger:
            return self._hang([(self._unlike_each_other(places[:STRANGERS_WINDOW]), SIZE), (places, SIZE)], places)
        each = (SIZE - 1) // (len(self._loves) + 1)
        return self._hang([*((love[among[love]], each) for love in self._loves), (places, SIZE)], places)

    def _themed(self, turn: int) -> Room:
        """The loves take turns to give it its first painting."""
        places = np.flatnonzero(self._left)
        loves = [left for love in self._loves if len(left := love[self._left[love]]) >= SIZE // 2]
        window = (loves[turn % len(loves)] if loves else places)[:WINDOW]
        if self._is_stranger:
            window = places[: max(min(self._promising, 3 * STRANGERS_WINDOW), WINDOW)]
        vectors, ranks = self._vectors_at(window), np.arange(len(window)) / len(window)
        opener = 0
        if self._is_stranger and self._openers:
            opener = int((ranks + LIKENESS * (self._vectors_at(self._openers) @ vectors.T).max(axis=0)).argmin())
        self._openers = [*self._openers[-3:], window[opener]]
        alike = window[np.argsort(ranks - LIKENESS * (vectors @ vectors[opener]), kind="stable")]
        return self._hang([(alike, SIZE), (places, SIZE)], places)

    def _unlike_each_other(self, places: Ints) -> Ints:
        """Some of them, each in turn the best that is unlike those before it."""
        vectors = self._vectors_at(places)
        likeness, ranks = LIKENESS * vectors @ vectors.T, np.arange(len(places)) / len(places)
        nearest, chosen = np.zeros(len(places)), []
        for _ in range(min(SIZE, len(places))):
            chosen.append(best := (ranks + nearest).argmin())
            nearest = np.maximum(nearest, likeness[best])
            nearest[best] = np.inf
        return places[chosen]

    def _vectors_at(self, places: Ints | list[int]) -> Floats:
        return self._vectors.take(self._best[places], axis=0)

    def _hang(self, wanted: list[tuple[Ints, int]], places: Ints) -> Room:
        """Takes up to so many from each list in turn. The surprise is another of `places`."""
        size = SIZE - 1 if len(places) > SIZE else SIZE
        chosen, artists = self._choose(wanted, size, BY_ONE_ARTIST)
        if is_crowded := len(chosen) < min(SMALLEST, len(places)):
            chosen, artists = self._choose(wanted, size, SIZE)
        chosen.sort()
        self._left[chosen] = False
        full = [] if is_crowded else [artist for artist, count in artists.items() if artist and count >= BY_ONE_ARTIST]
        surprise = self._surprise(chosen, places, full) if len(chosen) < SIZE else None
        if surprise is not None:
            self._left[surprise] = False
            chosen.append(surprise)
        paintings = self._best[chosen].tolist()
        return Room(paintings, None if surprise is None else paintings[-1])

    def _choose(self, wanted: list[tuple[Ints, int]], size: int, by_one: int) -> tuple[list[int], Counter[int]]:
        chosen: list[int] = []
        artists: Counter[int] = Counter()
        for places, most in wanted:
            enough = min(len(chosen) + most, size)
            for place in places:
                if len(chosen) == enough:
                    break
                artist = int(self._artists[place])
                if place in self._picked and by_one < SIZE and len(self._picked.intersection(chosen)) >= MOST_PICKED:
                    continue
                if (not artist or artists[artist] < by_one) and place not in chosen:
                    chosen.append(int(place))
                    artists[artist] += 1
        return chosen, artists

    def _surprise(self, chosen: list[int], places: Ints, full_artists: Iterable[int]) -> int | None:
        """The one least like any in the room, of some from among the better that are left."""
        others = places[self._left[places]]
        if self._picked:
            others = others[~np.isin(others, list(self._picked))]
        for artist in full_artists:
            others = others[self._artists[others] != artist]
        if not len(others):
            return None
        reach = max(int(others.searchsorted(self._promising)), WINDOW)
        tried = others[: reach : reach // SURPRISES_TRIED + 1]
        vectors = self._vectors_at(np.concatenate([chosen, tried]))
        return int(tried[(vectors[: len(chosen)] @ vectors[len(chosen) :].T).max(axis=0).argmin()])

    def _find_loves(self, loved: Ints, wished: Floats) -> list[Ints]:
        """For each separate love, the places of the promising paintings that answer it. None unless there are two."""
        groups = _group(self._vectors.take(loved, axis=0)) if len(loved) else []
        if len(groups) + len(wished) < 2:
            return []
        promising = self._best[: self._promising]
        loves: list[Ints] = [np.flatnonzero(wish.take(promising) > ANSWERS_WISH) for wish in wished]
        if groups:
            likeness = unit_rows(np.array(groups)) @ self._vectors.take(promising, axis=0).T
            loves += [np.flatnonzero(row > ANSWERS_LOVE) for row in likeness]
        loves = [love for love in loves if len(love)][:MOST_LOVES]
        return loves if len(loves) > 1 else []


def _group(vectors: Floats) -> list[Floats]:
    """The sum of each group of alike vectors, the largest first. Among many, one that is like no other is a whim."""
    alike = vectors @ vectors.T > ONE_LOVE
    groups: list[Floats] = []
    while len(groups) < MOST_LOVES:
        sizes = alike.sum(axis=1)
        if sizes.max() < (1 if len(vectors) <= 4 else 2):
            break
        members = alike[sizes.argmax()].copy()
        groups.append(vectors[members].sum(axis=0))
        alike[members] = alike[:, members] = False
    return groups
