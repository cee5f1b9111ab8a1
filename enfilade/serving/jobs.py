"""The child that does the background work when there is no Redis."""

import os
import threading

from museum.jobs.runner import work_until


def work() -> None:
    os.nice(10)  # Visitors come first.
    work_until(threading.Event())
