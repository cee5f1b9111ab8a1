"""The object types of a table's rows, and what becomes of those that are not paintings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.importing.matching.rows import ImportRow
from museum.importing.parsing.painting_types import is_painting_type, is_vague_type
from museum.importing.records import ImportRefused, Record
from museum.importing.tables.cells import one_line
from museum.text import fold

# Among the chosen types, these stand for every type and for the rows that have none.
EVERY_TYPE, NO_TYPE = "*", "-"
NOT_A_PAINTING = gettext_lazy("Its object type is not a kind of painting.")
TYPES_NAMED = 6
LONGEST_NAME = 200


@dataclass
class ObjectType:
    # As it was first spelt.
    name: str
    is_painting: bool
    rows: int = 0
    chosen: bool = False


class ObjectTypes:
    """The types of the records that it was given to `read`. `chosen` is None until a curator has chosen.

    `in_table` are the cells of the column of types, which tell that a table is mixed when only some of it is read.
    """

    def __init__(self, chosen: Sequence[str] | None = None, in_table: Iterable[str] = ()) -> None:
        self.chosen, self._in_table = chosen, in_table
        self._chosen_keys = {_key(name) for name in chosen or () if name != EVERY_TYPE}
        self._takes_all = chosen is None or EVERY_TYPE in chosen
        self._types: dict[str, ObjectType] = {}
        self._is_export = False

    def read(self, records: Iterable[Record], limit: int | None = None) -> list[Record]:
        """Until `limit` are of the chosen types."""
        read, taken = [], 0
        for record in records:
            self._count(record)
            read.append(record)
            if (taken := taken + self._takes(record)) == limit:
                break
        if read and not taken:
            message = _("No row is of the object types that were chosen. The rows have: %(types)s.")
            raise ImportRefused(message % {"types": named(self.left_out(), 30)})
        return read

    def sort(self, rows: list[ImportRow]) -> list[ImportRow]:
        """Those of the chosen types. Without a choice, a mixed table's other objects are held back, and stay so."""
        if self.chosen is not None or self._is_export:
            return [row for row in rows if self._takes(row.record)]
        is_mixed, reason = self._is_mixed(), str(NOT_A_PAINTING)
        for row in rows:
            was_held = row.stored and row.stored.imported.get("held_back") and row.record.object_type is not None
            if (is_mixed or was_held) and not self._is_painting(row.record):
                row.record.held_back = row.record.held_back or reason
        return rows

    def _takes(self, record: Record) -> bool:
        return self._takes_all or _key(record.object_type) in self._chosen_keys

    def to_choose_from(self) -> list[ObjectType]:
        """Paintings first, and then the commonest. Paintings of one type beside rows of none leave no choice."""
        named_types = [each for key, each in self._types.items() if key]
        is_plain = len(self._types) < 2 or (len(named_types) == 1 and named_types[0].is_painting)
        if self.chosen is None and (is_plain or self._is_export):
            return []
        return sorted(self._types.values(), key=lambda each: (not each.is_painting, -each.rows, each.name))

    def name_of(self, record: Record) -> str:
        return self._types[_key(record.object_type)].name

    def left_out(self) -> Counter[str]:
        """How many rows of each type were not chosen."""
        return Counter({each.name: each.rows for each in self._types.values() if not (self._takes_all or each.chosen)})

    def missing(self) -> list[str]:
        """The chosen types that no row has."""
        return [name for name in self.chosen or () if name != EVERY_TYPE and _key(name) not in self._types]

    def _count(self, record: Record) -> None:
        if (key := _key(record.object_type)) not in self._types:
            name = one_line(record.object_type or "")[:LONGEST_NAME] if key else NO_TYPE
            chosen = self.chosen is not None and self._takes(record)
            self._types[key] = ObjectType(name, is_painting_type(name), chosen=chosen)
        self._types[key].rows += 1
        self._is_export |= bool(record.export_key)

    def _is_mixed(self) -> bool:
        names = {*(each.name for each in self._types.values()), *self._in_table}
        return len({is_painting_type(name) for name in names if _key(name)}) == 2

    def _is_painting(self, record: Record) -> bool:
        """A row with no type, or one as vague as "Fine art", goes by its medium."""
        key = _key(record.object_type)
        return self._types[key].is_painting if key and not is_vague_type(key) else is_painting_type(record.medium or "")


def named(rows: Counter[str], most: int = TYPES_NAMED) -> str:
    """The commonest of some types, each with its number of rows."""
    names = [
        f"{_('no type') if name == NO_TYPE else name[:60]} ({intcomma(count)})"
        for name, count in rows.most_common(most)
    ]
    more = [_("and %(count)s more") % {"count": intcomma(len(rows) - most)}] if len(rows) > most else []
    return "; ".join(names + more)


@lru_cache(maxsize=1024)
def _key(name: str | None) -> str:
    return fold(one_line(name or "")[:LONGEST_NAME])
