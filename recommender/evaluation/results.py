"""An experiment's results: their shape, ready for JSON, and as Markdown tables and a plot."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NotRequired, TypedDict

import numpy as np

from recommender.evaluation.measures import Comparison, Estimate

# Told how many steps are done, and how many there are.
Progress = Callable[[int, int], None]
if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
    """Either a note on the method and some tables, or a message that says why there are none.

    Conclusions are drawn from the comparisons, which a result stored by an earlier release lacks. Those of
    selectors are by predictor, and then by the number of ratings given.
    """

    title: str
    note: NotRequired[str]
    tables: NotRequired[list[Table]]
    predictors: NotRequired[Comparison]
    selectors: NotRequired[dict[str, dict[str, Comparison]]]
    message: NotRequired[str]


def markdown(experiment: Experiment, *opening: str) -> str:
    tables = [f"## {table['title']}\n\n{markdown_table(table)}" for table in experiment["tables"]]
    return "\n\n".join([f"# {experiment['title']}", *opening, experiment["note"], *tables]) + "\n"


def markdown_table(table: Table) -> str:
    lines = [[table["heading"], *table["columns"]]]
    lines += [[row["label"], *(cell["text"] for cell in row["cells"])] for row in table["rows"]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def plot(experiment: Experiment, path: Path) -> None:
    """A panel for each table: curves where its columns count ratings, bars where they name predictors."""
    from matplotlib.figure import Figure

    tables = experiment["tables"]
    figure = Figure(figsize=(12, 2 * len(tables)), layout="constrained")
    colours: dict[str, str] = {}
    for axes, table in zip(figure.subplots(len(tables) // 2, 2, squeeze=False).flat, tables, strict=True):
        _panel(axes, table, colours)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=6, frameon=False)
    figure.savefig(path, dpi=120)


def _panel(axes: "Axes", table: Table, colours: dict[str, str]) -> None:
    curves = all(column.isdigit() for column in table["columns"])
    for number, row in enumerate(table["rows"]):
        means, margins = np.array([(cell["mean"], cell["margin"]) for cell in row["cells"]]).T
        colour = colours.setdefault(row["label"], f"C{len(colours)}")
        if curves:
            given = [int(column) for column in table["columns"]]
            axes.plot(given, means, marker="o", color=colour, label=row["label"])
            axes.fill_between(given, means - margins, means + margins, color=colour, alpha=0.08, linewidth=0)
            axes.set(xticks=given, xlabel="Ratings given")
        else:
            places, width = np.arange(len(means)), 0.8 / len(table["rows"])
            lefts = places - 0.4 + width * (number + 0.5)
            axes.bar(lefts, means, width, yerr=margins, color=colour, label=f"{row['label']} categories")
            axes.set_xticks(places, table["columns"])
    axes.set_title(table["title"])
    axes.spines[["top", "right"]].set_visible(False)
