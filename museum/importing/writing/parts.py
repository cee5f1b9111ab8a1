"""The parts of a record that are more than a column of its row. Each is merged, saved and undone its own way."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from museum.importing.fields import Values
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.shared_texts import SharedEdit
from museum.models import Painting

Key = TypeVar("Key", bound=Hashable)


@dataclass
class Edit:
    """Changes to write to one painting, for an import or an undo."""

    painting: Painting
    changes: Values
    before: Values
    # They are a curator's own, so a name that a curator deleted comes back.
    typed: bool = False
    # What writing them did to the painting's artists and style.
    shared: list[SharedEdit] = field(default_factory=list)


class Part(ABC):
    """For one batch of paintings, and good for one transaction: a curator may merge or rename things after it."""

    # Its key among the changes.
    name: ClassVar[str]

    def __init__(self, paintings: Iterable[Painting | None]) -> None:
        self.paintings = [painting.pk for painting in paintings if painting and painting.pk]

    @abstractmethod
    def of(self, painting: Painting) -> Any:
        """Its present value, in a form that JSON can hold."""

    @abstractmethod
    def merge(self, outcome: Outcome) -> Any:
        """Its value once the row is in, or None if that changes nothing. It notes what the row said."""

    @abstractmethod
    def reverted(self, painting: Painting, before: Any, after: Any) -> Any:
        """Its value once an import's change is reversed, or None. What a curator has done since stays."""

    def assign(self, edits: Sequence[Edit]) -> None:  # noqa: B027
        """Set what the paintings' own rows hold, and leave in each edit what an undo needs."""

    def save(self, edits: Sequence[Edit]) -> None:  # noqa: B027
        """Write the rows that point to the paintings, which are saved by now."""


def replacements(old: Sequence[Key], new: Sequence[Key]) -> dict[Key, Key]:
    """The items that were dropped, each with the new one that has its place."""
    return {one: other for one, other in zip(old, new, strict=False) if one not in new and other not in old}


def merged_order(old: Sequence[Key], new: Sequence[Key], held: Collection[Key]) -> list[Key]:
    """The items that are `held`, once a list that said `old` says `new`.

    Only the difference counts, so what a curator added, took away or moved stays so.
    """
    replaced = {one: other for one, other in replacements(old, new).items() if other not in held}
    order = [replaced.get(key, key) for key in held if key in new or key in replaced or key not in old]
    in_place = [replaced.get(key, key) for key in old]
    if [key for key in in_place if key in new] != [key for key in new if key in in_place]:
        reordered = iter([key for key in new if key in order])
        order = [next(reordered) if key in new else key for key in order]
    for at, key in enumerate(new):
        if key not in old and key not in order:
            earlier = [order.index(each) + 1 for each in new[:at] if each in order]
            order.insert(max(earlier, default=len(order) if at else 0), key)
    return order


def reverted_order(before: Sequence[Key], after: Sequence[Key], held: Collection[Key]) -> list[Key]:
    """Where an import replaced an item and a curator has replaced that in turn, the list stays as it is."""
    if set(before) - set(after) and set(after) - set(before) - set(held):
        return list(held)
    return merged_order(after, before, held)
