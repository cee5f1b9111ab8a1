"""What this process knows of each host: when its next turn is, and whether it has stopped answering."""

import threading
import time
from functools import lru_cache

from urllib3.util import Url

from museum.importing.remote.errors import UnavailableError

USUAL_INTERVAL = 0.1
# After so many addresses in a row have failed for good, the rest fail at once, for a while.
STRIKES = 3
REST_SECONDS = 60


class Host:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next_turn = 0.0
        self._held_until = 0.0
        self._strikes = 0
        self._resting_until = 0.0
        self._complaint = ""

    def await_turn(self, interval: float) -> None:
        """Space requests from all threads by `interval` seconds."""
        while True:
            with self._lock:
                now = time.monotonic()
                if now < self._resting_until:
                    raise UnavailableError(self._complaint)
                turn = max(now, self._next_turn, self._held_until)
                self._next_turn = turn + interval
            time.sleep(turn - now)
            if self._held_until <= turn:
                return

    def hold(self, seconds: float) -> None:
        """The host asked for a pause, which binds every thread."""
        with self._lock:
            self._held_until = max(self._held_until, time.monotonic() + seconds)

    def answered(self) -> None:
        with self._lock:
            self._strikes = 0

    def failed(self, complaint: str) -> None:
        with self._lock:
            self._strikes += 1
            self._complaint = complaint
            if self._strikes >= STRIKES:
                self._resting_until = time.monotonic() + REST_SECONDS


_finding = threading.Lock()


@lru_cache(maxsize=1024)
def _host(name: str | None, port: int | None) -> Host:
    return Host()


def host_of(url: Url) -> Host:
    with _finding:
        return _host(url.host, url.port)
