"""Results as the rows of a Markdown table."""

from collections.abc import Iterable
from dataclasses import dataclass


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    theirs: float
    unit: str
    peer: str
    target: float | None

    @property
    def ratio(self) -> float:
        """Above 1 is better than the peer."""
        return self.ours / self.theirs if self.unit in ("/s", "") else self.theirs / self.ours

    def __str__(self) -> str:
        ours, theirs = (f"{figure(value)} {self.unit}".replace(" /", "/").strip() for value in (self.ours, self.theirs))
        target = self.target and f"{self.target:g}, {'met' if self.ratio >= self.target else '**missed**'}"
        return f"| {self.work} | {ours} | {self.peer}: {theirs} | {self.ratio:.2f} | {target or 'None'} |"


def print_rows(rows: Iterable[Row]) -> None:
    for row in rows:
        print(row, flush=True)


HEADING = "| Work | Enfilade | Beside | Ratio | Target |\n|---|---|---|---|---|"
