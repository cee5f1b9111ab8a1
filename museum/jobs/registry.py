"""The kinds of job there are."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django_stubs_ext import StrOrPromise

# Called with how much is done, and of how much.
Progress = Callable[[int, int], None]
# Takes the job's argument, must be safe to repeat, and returns a message for the curator.
Work = Callable[[str, Progress], str]


class JobError(Exception):
    """A failure that trying again would not mend. The curator sees its message."""


class Unfinished(Exception):
    """Raised after one chunk of work, to let more urgent jobs go first."""


@dataclass
class Task:
    """A kind of job, declared by decorating its function. A lower `rank` runs first.

    It is queued at the interval `every`, and whenever `due(eager)` returns true. `eager` is true when a command is
    waiting for the result, so that `due` should not hold the work back.
    A curator can start the kinds that take no argument.
    """

    kind: str
    label: StrOrPromise
    rank: int = 50
    every: timedelta | None = None
    due: Callable[[bool], bool] | None = None
    takes_argument: bool = False

    def __call__(self, work: Work) -> Work:
        self.work, TASKS[self.kind] = work, self
        return work


TASKS: dict[str, Task] = {}
