"""Column charts for templates/admin/dashboard/columns.html, in percentages, so that text keeps its size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format


@dataclass(frozen=True)
class Column:
    label: str
    value: int
    # Shown under the column, for the few that have room.
    tick: str
    x: str
    middle: str
    width: str
    y: str
    height: str


@dataclass(frozen=True)
class Chart:
    columns: list[Column]
    # Each level's value and y.
    levels: list[tuple[int, str]]
    total: int


def column_chart(points: Sequence[tuple[str, str, int]], most_labels: int = 6) -> Chart:
    """From (label, short label, value)."""
    values = [value for _label, _short, value in points]
    highest = max([1, *values])
    step = _round_step(highest)
    top = step * math.ceil(highest / step)
    slot, every = 100 / max(len(points), 1), math.ceil(len(points) / most_labels)
    columns = [
        Column(
            label,
            value,
            tick=short if (len(points) - 1 - place) % every == every // 2 else "",
            x=_percent((place + 0.15) * slot),
            middle=_percent((place + 0.5) * slot),
            width=_percent(0.7 * slot),
            y=_percent(100 - 100 * value / top),
            height=_percent(100 * value / top),
        )
        for place, (label, short, value) in enumerate(points)
    ]
    levels = [(level, _percent(100 - 100 * level / top)) for level in range(0, top + 1, step)]
    return Chart(columns, levels, sum(values))


def dated_chart(counts: Sequence[tuple[str, int]], label: str, short: str) -> Chart:
    """From (ISO date, count), and two date formats."""
    days = [(date.fromisoformat(day), count) for day, count in counts]
    return column_chart([(date_format(day, label), date_format(day, short), count) for day, count in days])


def _round_step(highest: int) -> int:
    """1, 2 or 5 times a power of ten, that reaches `highest` in at most four steps."""
    power: int = 10 ** max(len(str(highest)) - 2, 0)
    return next(step * power for step in (1, 2, 5, 10, 20, 50) if 4 * step * power >= highest)


def _percent(share: float) -> str:
    return f"{share:.2f}%"
