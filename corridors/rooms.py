"""For you is walked in rooms. Like any walk's order they hold still, and can be worked out again from its token."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.rooms import SIZE, Composer
from recommender.engine.taste import Hints
from recommender.model.predictions import Ids, Predictions, TasteOrder, shuffled
from visitors.models import Rating

# So many rooms are composed, from about so many of the best paintings. The rest follow in the plain order.
MOST_ROOMS, BEST = 50, 1000
# Today's room has the best of one share of the collection. A smaller share would hold too little of what they love.
PAINTINGS_IN_A_SHARE, FEWEST_SHARES, MOST_SHARES = 140, 4, 30


@dataclass(frozen=True)
class NumberedRoom:
    number: int
    paintings: list[int]
    surprise: int | None
    is_todays: bool


class Rooms:
    """One walk's rooms, each composed when it is first asked for. They hold what its model knows and it has not rated.

    `day` is a date's ordinal for a returning visitor, who begins with that day's room, and otherwise 0.
    """

    def __init__(self, predictions: Predictions, order: TasteOrder, day: int) -> None:
        self._lock = threading.Lock()
        self._composed: list[NumberedRoom] = []
        self._by_painting: dict[int, NumberedRoom] = {}
        self._coming: Iterator[NumberedRoom] = iter(())
        if predictor := predictions.model.predictor:
            ids, vectors, artists = predictions.model.painting_ids, predictor.likeness.vectors, predictor.prior.artist
            self._coming = _compose(order, ids, vectors, artists, predictions.taste.hints, day)

    def numbered(self, number: int) -> NumberedRoom | None:
        """The first is 1."""
        with self._lock:
            for room in islice(self._coming, max(0, number - len(self._composed))):
                self._composed.append(room)
                self._by_painting.update(dict.fromkeys(room.paintings, room))
        return self._composed[number - 1] if number <= len(self._composed) else None

    def __iter__(self) -> Iterator[NumberedRoom]:
        number = 1
        while room := self.numbered(number):
            yield room
            number += 1

    def holding(self, painting: int) -> NumberedRoom | None:
        return self._by_painting.get(painting) or next((room for room in self if painting in room.paintings), None)


def _compose(
    order: TasteOrder, ids: Ids, vectors: Floats, artists: Ints, hints: Hints, day: int
) -> Iterator[NumberedRoom]:
    """It takes only these of the model's arrays, so that a walk does not keep its model in memory."""
    rated, values = order.position_by_id.take(order.ratings.paintings, mode="clip"), order.ratings.values
    best = _best(order.keys, rated, ids)
    # Among many ratings, only the excellent are loves.
    loved = rated[(values >= (Rating.Value.GOOD if len(values) < SIZE else Rating.Value.EXCELLENT)) & (rated >= 0)]
    todays = _in_share(ids[best], day, len(ids)) if day else None
    for number, room in enumerate(islice(Composer(vectors, artists, best, loved, hints).rooms(todays), MOST_ROOMS), 1):
        paintings = ids[room.paintings].tolist()
        yield NumberedRoom(number, paintings, None if room.surprise is None else paintings[-1], room.is_todays)


def _in_share(paintings: Ids, day: int, in_all: int) -> np.ndarray:
    """Odd and even days have a half each, so two in a row never overlap. A half is dealt afresh once it is used up."""
    shares = min(max(in_all // PAINTINGS_IN_A_SHARE, FEWEST_SHARES if in_all >= 8 * SIZE else 2), MOST_SHARES)
    deal, turn = divmod(day // 2, shares // 2)
    in_half = (shuffled(paintings) >> 8) % 2 == day % 2
    return np.asarray(in_half & ((shuffled(paintings, deal) >> 9) % (shares // 2) == turn))


def _best(keys: np.ndarray, rated: Ints, ids: Ids) -> np.ndarray:
    """About `BEST` unrated positions with the highest keys, in order. A sample gives the bar in a tenth of the time."""
    keys = keys.copy()
    keys[rated] = keys[-1] = -np.inf
    step = len(ids) // (2 * BEST) * 4 or 1
    sample, above = keys[::step], BEST // step
    bar = np.partition(sample, -above)[-above] if len(sample) > above else -np.inf
    best = np.flatnonzero(keys >= max(bar, np.finfo(np.float32).min))
    # Ties are broken below a key's last digit. `lexsort` would add a twentieth to the page just after a rating.
    return np.asarray(best.take((shuffled(ids.take(best)) * 2.0**-56 - keys.take(best)).argsort()))
