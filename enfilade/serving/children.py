"""Child processes that never outlive `serve`, however it ends."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress

import django
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

STOP_SECONDS = 5
RESTART_SECONDS = 1


def follow_parent(end: Callable[[], None]) -> None:
    """Call `end` when the parent has gone. The kernel closes its pipe, so this notices even a kill -9."""

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        end()

    threading.Thread(target=wait, daemon=True).start()


class Child:
    """Runs a function, given by its dotted path, in a process group that takes in whatever it starts."""

    def __init__(self, function: str, *arguments: object) -> None:
        self._process = multiprocessing.get_context("spawn").Process(target=_run, args=(function, arguments))
        self._process.start()

    def wait(self, seconds: float | None = None) -> int | None:
        self._process.join(seconds)
        return self._process.exitcode

    def stop(self) -> None:
        self._process.terminate()
        self.wait(STOP_SECONDS)
        assert self._process.pid is not None
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self.wait()


def _run(function: str, arguments: tuple[object, ...]) -> None:
    os.setpgid(0, 0)
    follow_parent(lambda: os.killpg(0, signal.SIGKILL))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        django.setup()
        import_string(function)(*arguments)


def run_child(function: str, stop: threading.Event) -> int | None:
    """Until it ends, and then its exit code, or until told to stop."""
    child = Child(function)
    while (code := child.wait(0.2)) is None and not stop.is_set():
        pass
    child.stop()
    return code


def supervise(name: str, function: str, stop: threading.Event) -> None:
    """Keep one child running until told to stop."""
    while not stop.is_set():
        code = run_child(function, stop)
        if not stop.wait(RESTART_SECONDS):
            logger.error("The %s stopped with code %s. Starting it again.", name, code)
