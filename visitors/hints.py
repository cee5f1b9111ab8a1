"""Hints are a visitor's picks and their wish: reading them as they stood at any recent revision."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visitors.models import Pick, Wish

Ids = NDArray[np.int64]
# A strength is stored in a byte, in steps of this many standard deviations.
STEP = 1 / 32
# From this strength up, a painting clearly is the thing wished for.
CLEAR = 2
# The most paintings that one answer to a grid may name.
MOST_SHOWN = 100


@dataclass(frozen=True, eq=False)
class Thing:
    """One of the things that a wish names, in the visitor's own words."""

    text: str
    avoided: bool
    # By painting id, in `STEP`s. It ends in a 0, which serves for every higher id.
    by_id: NDArray[np.uint8]

    @classmethod
    def found_in(cls, text: str, avoided: bool, paintings: Ids, strengths: NDArray[Any]) -> "Thing":
        by_id = np.zeros(paintings.max(initial=0) + 2, np.uint8)
        by_id[paintings] = np.rint(strengths / STEP).clip(1, 255)
        return cls(text, avoided, by_id)

    @property
    def is_answered(self) -> bool:
        return bool(self.by_id.any())

    @property
    def is_clear(self) -> bool:
        return bool(self.by_id.max() >= CLEAR / STEP)

    def strengths(self, paintings: Ids) -> NDArray[np.float32]:
        """How far each painting is that thing, in standard deviations. It is 0 for those that are not."""
        return self.by_id.take(paintings, mode="clip") * np.float32(STEP)


@dataclass(frozen=True, eq=False)
class OwnHints:
    """One visitor's. It is false if they have given none."""

    # Painting ids, rising: those that they tapped in a grid, and those that they saw there and did not tap.
    picked: Ids
    passed: Ids
    wish: str = ""
    things: tuple[Thing, ...] = ()

    def __bool__(self) -> bool:
        return bool(len(self.picked) or len(self.passed) or self.wish)

    @property
    def shown(self) -> Ids:
        return np.append(self.picked, self.passed)

    @cached_property
    def wished(self) -> list[Thing]:
        """The things that some painting answers."""
        return [thing for thing in self.things if thing.is_answered]

    @property
    def tell_of_taste(self) -> bool:
        """Whether they have tapped a painting, or wished for something that the museum has."""
        return bool(len(self.picked) or self.wished)

    def as_bytes(self) -> bytes:
        """For a digest. It is empty if there are none."""
        return np.append(self.picked, -self.passed).tobytes() + self.wish.encode()


NONE_GIVEN = OwnHints(np.zeros(0, np.int64), np.zeros(0, np.int64))


def clean_wish(typed: str) -> str:
    """On one line, and without the characters that a database refuses. A line's end parts a list, as a comma does."""
    lines = (" ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", line).split()) for line in typed.splitlines())
    return re.sub(r"(?<=\w)\n", ", ", "\n".join(filter(None, lines))).replace("\n", " ")


def hints_as_of(visitor: int, revision: int) -> OwnHints:
    rows = Pick.objects.filter(visitor=visitor).as_of(revision).order_by("painting_id")
    picks = list(rows.values_list("painting", "picked"))
    picked, passed = (np.array([pk for pk, given in picks if given is tapped], np.int64) for tapped in (True, False))
    wish = Wish.objects.filter(visitor=visitor).as_of(revision).first()
    return OwnHints(picked, passed, wish.text, _unpack(wish)) if wish else OwnHints(picked, passed)


def pack(things: Sequence[Thing]) -> dict[str, Any]:
    """As the fields of a `Wish`."""
    return {
        "things": [[thing.text, thing.avoided, len(thing.by_id)] for thing in things],
        "strengths": zlib.compress(b"".join(thing.by_id.tobytes() for thing in things)),
    }


def _unpack(wish: Wish) -> tuple[Thing, ...]:
    ends = np.cumsum([length for _text, _avoided, length in wish.things], dtype=int)
    rows = np.split(np.frombuffer(zlib.decompress(wish.strengths), np.uint8), ends)
    return tuple(Thing(text, avoided, row) for (text, avoided, _length), row in zip(wish.things, rows, strict=False))
