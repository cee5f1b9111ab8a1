"""The shape of an experiment's results, ready for JSON."""

from collections.abc import Callable
from typing import NotRequired, TypedDict

from recommender.evaluation.measures import Estimate

# Told how many steps are done, and how many there are.
Progress = Callable[[int, int], None]


def ignore_progress(done: int, total: int) -> None:
    pass


class TooLittleData(Exception):
    def __init__(self, need: str) -> None:
        super().__init__(f"There is too little data for this experiment: {need}.")


class Row(TypedDict):
    label: str
    cells: list[Estimate]


class Table(TypedDict):
    """`heading` names the rows' labels."""

    title: str
    heading: str
    columns: list[str]
    rows: list[Row]


class Experiment(TypedDict):
    """Either a note on the method and some tables, or a message that says why there are none."""

    title: str
    note: NotRequired[str]
    tables: NotRequired[list[Table]]
    message: NotRequired[str]
