"""What this process knows of each host: when it may be asked next, and whether it has stopped answering."""

import threading
import time

from cachetools import LRUCache
from urllib3.util import Url

from museum.importing.sources.http import guard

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
        """Hold back every thread, because the host asked for it."""
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)


class Host:
    def __init__(self, interval: float) -> None:
        self.throttle = Throttle(interval)
        self.last_error = ""
        self._failures = 0
        self._suspended_until = 0.0

    @property
    def is_suspended(self) -> bool:
        return time.monotonic() < self._suspended_until

    def record_answer(self) -> None:
        self._failures = 0

    def record_failure(self, message: str) -> None:
        self._failures += 1
        self.last_error = message
        if self._failures >= MAX_FAILURES:
            self._suspended_until = time.monotonic() + SUSPENSION_SECONDS


known_hosts: LRUCache[tuple[str | None, int | None], Host] = LRUCache(1024)
_known_hosts_lock = threading.Lock()


def host_of(url: Url) -> Host:
    with _known_hosts_lock:
        return known_hosts.setdefault((url.host, url.port), Host(0 if guard.is_local(url) else DEFAULT_INTERVAL))
