"""What the `predict` and `evaluate` commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import CommandParser
from rich.console import Console
from rich.progress import Progress as Bars

from recommender.evaluation.results import Progress
from visitors.rating_files.scales import add_scale_argument


def add_file_arguments(parser: CommandParser, *, required: bool) -> None:
    parser.add_argument("--ratings", type=Path, required=required, metavar="FILE", help="Columns user, item, rating.")
    parser.add_argument("--catalogue", type=Path, metavar="FILE", help="The items' catalogue, with images beside it.")
    add_scale_argument(parser)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    console = Console(stderr=True)
    with Bars(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task(title, total=None)
        yield lambda done, total: bars.update(bar, completed=done, total=total)
