"""What this process knows of each host: when its next turn is, and whether it has stopped answering."""

import threading
import time
from functools import lru_cache

from urllib3.util import Url

from museum.importing.sources.http import guard
from museum.importing.sources.http.errors import RemoteError

DEFAULT_INTERVAL = 0.1
# After so many addresses in a row have failed for good, the rest fail at once, for a while.
MAX_FAILURES = 3
SUSPENSION_SECONDS = 60


class Throttle:
    """Spaces the requests of all threads by `interval` seconds."""

    def __init__(self, interval: float) -> None:
        self.interval = interval
        self._lock = threading.Lock()
        self._next_request = self._paused_until = 0.0

    def wait(self) -> None:
        with self._lock:
            while (delay := max(self._next_request, self._paused_until) - time.monotonic()) > 0:
                time.sleep(delay)
            self._next_request = time.monotonic() + self.interval

    def pause(self, seconds: float) -> None:
        """The host asked for a pause, which binds every thread."""
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)


class Host:
    def __init__(self, interval: float) -> None:
        self.throttle = Throttle(interval)
        self._failures = 0
        self._suspended_until = 0.0
        self._last_error = ""

    @property
    def is_suspended(self) -> bool:
        return time.monotonic() < self._suspended_until

    def check_not_suspended(self) -> None:
        if self.is_suspended:
            raise RemoteError(self._last_error, hostwide=True, blocked=True)

    def record_success(self) -> None:
        self._failures = 0

    def record_failure(self, message: str) -> None:
        self._failures += 1
        self._last_error = message
        if self._failures >= MAX_FAILURES:
            self._suspended_until = time.monotonic() + SUSPENSION_SECONDS


_finding = threading.Lock()


@lru_cache(maxsize=1024)
def _host(origin: Url) -> Host:
    # The museum's own server needs no courtesy.
    return Host(0 if guard.is_local(origin) else DEFAULT_INTERVAL)


def host_of(url: Url) -> Host:
    with _finding:
        return _host(Url(host=url.host, port=url.port))
