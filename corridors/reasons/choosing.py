"""Choosing what to say of each painting on a wall. Nothing is said twice, and silence is better than a filler."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from corridors.traits import traits_in
from corridors.visit import Visit
from recommender.engine.ratings import NEUTRAL
from recommender.engine.taste import WELL_RATED
from recommender.model.predictions import Ids
from visitors.hints import CLEAR

# So that a page costs the same however much the visitor has rated, it cites from so many liked and so many disliked
# paintings, and each card from the few of those that are most like it.
MOST_EARLIER, NEAREST = 48, 3
# A trait is named again only so many cards later, and an earlier painting is shown at most so often in a dozen.
TRAIT_REST, MOST_CITED, DOZEN = 6, 3, 12
# These are in the units of a trait's worth: for each unit of cosine, and for a use elsewhere on the wall.
LIKENESS, USED = 2, 1
# What sharing an artist adds to the cosine, in finding the nearest.
SAME_ARTIST = 0.5


class Cause(NamedTuple):
    """What a reason says.

    like: it shares the trait `number` with the `earlier` painting, which the visitor rated or picked.
    wish: it answers the thing at `number` in their wish.
    new, picked: it is newer than the taste model, or they picked it.
    neighbours, popular: as the predictor says.
    """

    kind: str
    number: int = 0
    earlier: int = 0

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.number}.{self.earlier}"

    @classmethod
    def from_key(cls, key: str) -> "Cause | None":
        with suppress(ValueError):
            kind, number, earlier = key.split(".")
            return cls(kind, int(number), int(earlier))
        return None


def choose_causes(
    visit: Visit, paintings: Sequence[int], predicted: Sequence[float], shown: Mapping[int, Cause | None]
) -> dict[int, Cause]:
    """For those of these unrated paintings of which there is something to say. A cause `shown` stays if it is true."""
    if not paintings or visit.model.predictor is None:
        return {}
    wall = _Wall(visit, paintings, predicted)
    if shown:
        wall.keep(shown)
    wall.offer(wall.wishes())
    wall.offer(wall.newly_hung())
    wall.offer_likenesses(wall.promising, wall.liked)
    wall.offer_likenesses(wall.doubtful, wall.disliked, spared=wall.liked)
    wall.offer(wall.picks())
    wall.offer(wall.opinions())
    return {paintings[place]: cause for place, cause in wall.causes.items()}


class _Wall:
    """A place is a painting's index on the wall. The first cause that a place is offered and may say is its own."""

    def __init__(self, visit: Visit, paintings: Sequence[int], predicted: Sequence[float]) -> None:
        self.visit, self.paintings, self.traits = visit, paintings, traits_in(visit.plan, visit.model)
        self.ids = np.array(paintings)
        self.positions = visit.model.positions(self.ids)
        level = visit.predictions.taste.level - 1e-3
        self.promising = [place for place, value in enumerate(predicted) if value >= min(level, WELL_RATED)]
        self.doubtful = [place for place, value in enumerate(predicted) if value < min(level, NEUTRAL)]
        ratings, picked = visit.ratings, visit.hints.picked
        self.liked = ratings.paintings[ratings.values > NEUTRAL]
        self.disliked = ratings.paintings[ratings.values < NEUTRAL] if self.doubtful else self.ids[:0]
        if len(picked):
            self.liked = np.append(self.liked, picked[ratings.of(picked) == 0])
        self.causes: dict[int, Cause] = {}
        self._said: set[tuple[str, int, int]] = set()
        self._trait_at: list[int | None] = [None] * len(paintings)
        # The places at which each earlier painting is shown.
        self._cited: defaultdict[int, list[int]] = defaultdict(list)

    def keep(self, shown: Mapping[int, Cause | None]) -> None:
        true = {*self.wishes(), *self.newly_hung(), *self.picks(), *self.opinions()}
        liked, disliked = set(self.liked.tolist()), set(self.disliked.tolist())
        citable = {place: liked if place in self.promising else disliked for place in self.promising + self.doubtful}
        for place, painting in enumerate(self.paintings):
            if cause := shown.get(painting):
                alike = cause.kind == "like" and cause.earlier != painting and cause.earlier in citable.get(place, ())
                if (place, cause) in true or (alike and cause.number in self._shared(painting, cause.earlier)):
                    self._say(place, cause)

    def offer(self, causes: Iterator[tuple[int, Cause]]) -> None:
        if len(self.causes) < len(self.paintings):
            for place, cause in causes:
                self._say(place, cause)

    def wishes(self) -> Iterator[tuple[int, Cause]]:
        for number, thing in enumerate(self.visit.hints.wished):
            strengths, cause = thing.strengths(self.ids).tolist(), Cause("wish", number)
            places = self.doubtful if thing.avoided else self.promising
            yield from ((place, cause) for place in places if strengths[place] >= CLEAR)

    def newly_hung(self) -> Iterator[tuple[int, Cause]]:
        return ((place, Cause("new")) for place, position in enumerate(self.positions.tolist()) if position < 0)

    def picks(self) -> Iterator[tuple[int, Cause]]:
        picked = set(self.visit.hints.picked.tolist())
        return ((place, Cause("picked")) for place, painting in enumerate(self.paintings) if painting in picked)

    def opinions(self) -> Iterator[tuple[int, Cause]]:
        positions = self.positions.tolist()
        places = [place for place in self.promising if positions[place] >= 0 and place not in self.causes]
        if places:
            kinds = self.visit.predictions.taste.reasons([positions[place] for place in places])
            yield from ((place, Cause(kind)) for place, kind in zip(places, kinds, strict=True) if kind != "none")

    def offer_likenesses(self, places: list[int], earlier: Ids, spared: Ids | None = None) -> None:
        """No trait of the `spared` is named: the sea is no warning to someone who has liked it elsewhere."""
        if not places or not len(earlier):
            return
        barred = set() if spared is None else set().union(*map(self.traits.of, _some(spared).tolist()))
        for place, nearest in zip(places, self._nearest(places, _some(earlier)), strict=True):
            if place not in self.causes and (cause := self._best_likeness(place, nearest, barred)):
                self._say(place, cause)

    def _nearest(self, places: list[int], earlier: Ids) -> Iterator[list[tuple[int, float]]]:
        """For each place, the earlier paintings that are most like its own, with their cosines."""
        model = self.visit.model
        assert model.predictor
        vectors, artist = model.predictor.likeness.vectors, model.predictor.prior.artist
        if not len(vectors):
            return ([] for _place in places)
        own, theirs = self.positions[places], model.positions(earlier)
        cosines = vectors.take(own, axis=0).dot(vectors.take(theirs, axis=0).T)
        same_artist = artist.take(own)[:, None] == artist.take(theirs)
        best = (cosines + SAME_ARTIST * same_artist).argsort()[:, -NEAREST:]
        rows = zip(earlier[best].tolist(), cosines[np.arange(len(own))[:, None], best].tolist(), strict=True)
        return (list(zip(paintings, values, strict=True)) for paintings, values in rows)

    def _best_likeness(self, place: int, nearest: list[tuple[int, float]], barred: set[int]) -> Cause | None:
        painting, worth = self.paintings[place], self.traits.worth
        free = self.traits.of(painting).difference(
            self._trait_at[max(place - TRAIT_REST + 1, 0) : place + TRAIT_REST], barred
        )
        best, chosen = -np.inf, None
        for earlier, cosine in nearest:
            uses = self._cited.get(earlier, ())
            if earlier == painting or (
                len(uses) >= MOST_CITED and sum(abs(use - place) < DOZEN for use in uses) >= MOST_CITED
            ):
                continue
            for trait in free & self.traits.of(earlier):
                score = worth[trait] + LIKENESS * cosine - USED * (len(uses) + (trait in self._trait_at))
                # Nor do two picks on one wall say the same of each other.
                if score > best and self._said.isdisjoint((("like", trait, earlier), ("like", trait, painting))):
                    best, chosen = score, (trait, earlier)
        return Cause("like", *chosen) if chosen else None

    def _shared(self, painting: int, earlier: int) -> frozenset[int]:
        return self.traits.of(painting) & self.traits.of(earlier)

    def _say(self, place: int, cause: Cause) -> None:
        if place in self.causes or cause in self._said:
            return
        self.causes[place] = cause
        self._said.add(cause)
        if cause.earlier:
            self._trait_at[place] = cause.number
            self._cited[cause.earlier].append(place)


def _some(paintings: Ids) -> Ids:
    return paintings[:: len(paintings) // (MOST_EARLIER + 1) + 1]
