"""When the ratings in a file were given, which says which of two counts."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np
from dateutil import parser
from numpy.typing import NDArray

_DAY_AND_MONTH = re.compile(r"(\d\d?)([/.-])(\d\d?)[/.-]\d\d")
# Google Forms writes "GMT+2" for two hours ahead, which dateutil would read as behind.
_ZONE_NAME = re.compile(r"(?:GMT|UTC)(?=[+-])| [A-Z]{3,4}$")
_SOME_DAY = datetime(2000, 1, 1, tzinfo=UTC)


class Times:
    """A column's cells, kept as one text. They are read only for the pairs that were rated twice."""

    def __init__(self) -> None:
        self._lines = io.BytesIO()

    def append(self, cell: str) -> None:
        self._lines.write(cell[:60].replace("\n", " ").encode(errors="replace") + b"\n")

    def orders(self, wanted: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
        """The rows' positions, with the `wanted` ones by time. There are two orders if 01/02 may be either day."""
        days = [found for cell in self._cells() if (found := _DAY_AND_MONTH.match(cell))]
        day_first = any(int(day[1]) > 12 or day[2] == "." for day in days)
        month_first = not days or any(int(day[3]) > 12 for day in days)
        orders = []
        for way in [day_first] if day_first != month_first else [True, False]:
            moments = (_moment(cell, way) if read else 0 for cell, read in zip(self._cells(), wanted, strict=True))
            orders.append(np.argsort(np.fromiter(moments, float), kind="stable"))
        return orders

    def _cells(self) -> Iterator[str]:
        self._lines.seek(0)
        return (line.decode().strip() for line in self._lines)


def _moment(cell: str, day_first: bool) -> float:
    """What is no time comes before all others."""
    with suppress(ValueError):
        return number if math.isfinite(number := float(cell)) else -math.inf
    with suppress(ValueError, OverflowError):
        is_day_first = day_first and bool(_DAY_AND_MONTH.match(cell))
        moment: datetime = parser.parse(_ZONE_NAME.sub("", cell), default=_SOME_DAY, dayfirst=is_day_first)
        return moment.timestamp()
    return -math.inf
