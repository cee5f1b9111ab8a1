"""The child that does the background work when there is no Redis."""

import os
import threading
from contextlib import suppress

from museum.jobs.worker import work_until


def work() -> None:
    os.nice(10)  # Visitors come first.
    with suppress(KeyboardInterrupt):
        work_until(threading.Event())
    os._exit(0)  # Its jobs are handed back, so their threads must not run on.
