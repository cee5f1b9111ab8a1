"""Figures that a small museum works out on the spot, and a large one leaves to a job."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from museum.jobs import Progress, Task, enqueue
from museum.models import Job, Report

FRESH = timedelta(minutes=10)
# How often a stored report is renewed while nobody reads it.
UNREAD_EVERY = timedelta(hours=6)


@dataclass(frozen=True)
class Reporter:
    """Making one declares its job. `calculate` returns what JSON can hold."""

    kind: str
    label: StrOrPromise
    calculate: Callable[[], Any]
    is_large: Callable[[], bool]

    def __post_init__(self) -> None:
        Task(self.kind, self.label, rank=65, every=UNREAD_EVERY)(self.run)
        _reporters.append(self)

    def read(self) -> Report | None:
        """A small museum's is calculated now. A large one's is the last stored, if any, and is renewed if stale."""
        if not self.is_large():
            return Report(kind=self.kind, content=self.calculate())
        report = Report.objects.filter(kind=self.kind).first()
        # `abs`, since the clock may have been set back.
        stale = report is None or abs(timezone.now() - report.made_at) > FRESH
        if stale and not Job.objects.open().filter(kind=self.kind).exists():
            enqueue(self.kind)
        return report

    def run(self, argument: str, progress: Progress) -> str:
        if not self.is_large():
            Report.objects.filter(kind=self.kind).delete()
            return _("Nothing to store: in a museum of this size these figures are live.")
        began = timezone.now()
        store(self.kind, self.calculate(), began)
        return _("Up to date.")


_reporters: list[Reporter] = []


def refresh_reports() -> None:
    """Renew the stored reports, after a change that the curator expects to see in them."""
    for declared in _reporters:
        if declared.is_large():
            enqueue(declared.kind)


def store(kind: str, content: Any, made_at: datetime) -> None:
    Report.objects.update_or_create(kind=kind, defaults={"content": content, "made_at": made_at})


def more_than(limit: int, rows: QuerySet[Any]) -> bool:
    """Whether there are more rows than `limit`, without counting them all."""
    return rows.order_by()[limit:].exists()
