"""Searches take turns, so that however many people search, corridors do not wait for them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from visitors.rate_limits import TooFast

LONGEST_WAIT_SECONDS = 30

_turn = threading.Lock()
# A search that waits holds one of the server's threads.
_places = threading.Semaphore(4)
_this_thread = threading.local()


def set_places(count: int) -> None:
    """How many searches this process may hold at once, the one that runs included."""
    global _places
    _places = threading.Semaphore(count)


@contextmanager
def turn_to_search() -> Iterator[None]:
    """One runs at a time in each process. Raises TooFast if too many are waiting."""
    if getattr(_this_thread, "has_turn", False):
        yield
        return
    with _holding(_places, 0), _holding(_turn, LONGEST_WAIT_SECONDS):
        _this_thread.has_turn = True
        try:
            yield
        finally:
            _this_thread.has_turn = False


@contextmanager
def _holding(lock: "threading.Lock | threading.Semaphore", seconds: float) -> Iterator[None]:
    if not lock.acquire(timeout=seconds):
        raise TooFast(_("Many people are searching just now. Please try again in a moment."), 1)
    try:
        yield
    finally:
        lock.release()
