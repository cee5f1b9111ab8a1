"""Paging through For you: its rooms in turn, and then whatever they leave, in the plain order."""

from dataclasses import dataclass, replace

import numpy as np

from corridors.kinds import Corridor
from corridors.rooms import NumberedRoom, Rooms
from corridors.walks import Walk, WalkPage
from recommender.engine.rooms import SIZE


@dataclass(frozen=True, eq=False)
class RoomWalk(Walk):
    """A walk that takes a corridor `in_rooms` room by room. Rooms are composed only as far as a page reaches."""

    rooms: Rooms

    def page(self, corridor: Corridor, count: int, after: int | None = None) -> WalkPage:
        if not corridor.kind.in_rooms:
            return super().page(corridor, count, after)
        behind, ahead = self._around(corridor, after, count)
        if ahead is None:  # It is in no room.
            return _behind(len(behind), super().page(self._rest(corridor), count, after))
        before = len(behind) + (after is not None and bool(_hung(corridor, [after])))
        if len(ahead) < count:
            ahead += super().page(self._rest(corridor), count - len(ahead)).paintings
        return WalkPage(ahead[:count], before, corridor.size - before - len(ahead[:count]))

    def page_before(self, corridor: Corridor, count: int, before: int) -> WalkPage:
        if not corridor.kind.in_rooms:
            return super().page_before(corridor, count, before)
        behind, ahead = self._around(corridor, before, 0)
        stop = len(behind)
        if ahead is None:
            rest = super().page_before(self._rest(corridor), count, before)
            behind, stop = behind + rest.paintings, stop + rest.before + len(rest.paintings)
        return WalkPage(behind[-count:], stop - len(behind[-count:]), corridor.size - stop)

    def room(self, corridor: Corridor, at: int | None, after: int | None) -> tuple[WalkPage, NumberedRoom | None]:
        """The room that holds the painting `at`, or the one `after` a painting, or the first.

        Paintings that are in no composed room come by the same number at a time.
        """
        room = self.rooms.holding(at) if at else None
        if room and not _hung(corridor, room.paintings):
            room, at, after = None, None, at
        if not at and (following := self.page(corridor, 1, after).paintings):
            room = self.rooms.holding(following[0])
        if room:
            hung = _hung(corridor, room.paintings)
            before = len(self._around(corridor, hung[0], 0)[0]) if room.number > 1 else 0
            return WalkPage(hung, before, corridor.size - before - len(hung)), room
        if not at:
            return self.page(corridor, SIZE, after), None
        rest, plain = self._rest(corridor), Walk(self.token, self.order, self.ratings)
        page = plain.page(rest, SIZE, plain.page_start(rest, SIZE, at))
        return (_behind(corridor.size - rest.size, page), None) if page.paintings else self.room(corridor, None, None)

    def _around(self, corridor: Corridor, painting: int | None, count: int) -> tuple[list[int], list[int] | None]:
        """The rooms' hung paintings before that one, and at least `count` after it if there are so many."""
        behind: list[int] = []
        ahead: list[int] | None = None if painting else []
        for room in self.rooms:
            if ahead is not None:
                ahead += _hung(corridor, room.paintings)
            elif painting and painting in room.paintings:
                place = room.paintings.index(painting)
                behind += _hung(corridor, room.paintings[:place])
                ahead = _hung(corridor, room.paintings[place + 1 :])
            else:
                behind += _hung(corridor, room.paintings)
            if ahead is not None and len(ahead) >= count:
                break
        return behind, ahead

    def _rest(self, corridor: Corridor) -> Corridor:
        """Those that are rated, newer than the model, or too far back for a room."""
        composed = [painting for room in self.rooms for painting in room.paintings]
        return replace(corridor, paintings=corridor.paintings[~np.isin(corridor.paintings, composed)])


def _hung(corridor: Corridor, paintings: list[int]) -> list[int]:
    """Those that are in the corridor, whose ids rise."""
    ids = corridor.paintings
    found = ids.take(ids.searchsorted(paintings), mode="clip").tolist() if len(ids) else []
    return [painting for painting, nearest in zip(paintings, found, strict=False) if painting == nearest]


def _behind(count: int, page: WalkPage) -> WalkPage:
    return replace(page, before=page.before + count)
