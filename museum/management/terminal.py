"""What the commands share."""

from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn
from rich.progress import Progress as Bars

from museum.jobs.registry import Progress


@contextmanager
def progress_bar(title: str, *, quiet: bool = False, logged: bool = False) -> Iterator[Progress]:
    """On standard error. Away from a terminal it is left out, or if it is `logged`, printed once at the end."""
    console = Console(stderr=True)
    columns, hidden = (*Bars.get_default_columns(), MofNCompleteColumn()), quiet or not (logged or console.is_terminal)
    with Bars(*columns, console=console, transient=console.is_terminal, disable=hidden) as bars:
        bar = bars.add_task(escape(title), total=None)
        yield lambda done, total: bars.update(bar, completed=done, total=total or None)


def at_least(least: int) -> Callable[[str], int]:
    """The type of an argument."""

    def number(text: str) -> int:
        if not least <= int(text) < 10**9:
            raise ArgumentTypeError(f"should be {least} or more, and under a billion")
        return int(text)

    return number
