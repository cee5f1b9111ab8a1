"""What this process knows of each host: when its next turn is, and whether it has stopped answering."""

import threading
import time
from functools import lru_cache

from urllib3.util import Url

from museum.importing.sources.http import guard
from museum.importing.sources.http.errors import RemoteError

USUAL_INTERVAL = 0.1
# After so many addresses in a row have failed for good, the rest fail at once, for a while.
STRIKES = 3
REST_SECONDS = 60


class Pace:
    """Spaces the requests of all threads by `interval` seconds."""

    def __init__(self, interval: float) -> None:
        self.interval = interval
        self._queue = threading.Lock()
        self._next_turn = self._held_until = 0.0

    def await_turn(self) -> None:
        with self._queue:
            while (wait := max(self._next_turn, self._held_until) - time.monotonic()) > 0:
                time.sleep(wait)
            self._next_turn = time.monotonic() + self.interval

    def hold(self, seconds: float) -> None:
        """The host asked for a pause, which binds every thread."""
        self._held_until = max(self._held_until, time.monotonic() + seconds)


class Host:
    def __init__(self, interval: float) -> None:
        self.pace = Pace(interval)
        self._strikes = 0
        self._resting_until = 0.0
        self._complaint = ""

    @property
    def resting(self) -> bool:
        return time.monotonic() < self._resting_until

    def refuse_if_resting(self) -> None:
        if self.resting:
            raise RemoteError(self._complaint, hostwide=True, barred=True)

    def answered(self) -> None:
        self._strikes = 0

    def failed(self, complaint: str) -> None:
        self._strikes += 1
        self._complaint = complaint
        if self._strikes >= STRIKES:
            self._resting_until = time.monotonic() + REST_SECONDS


_finding = threading.Lock()


@lru_cache(maxsize=1024)
def _host(origin: Url) -> Host:
    # The museum's own server needs no courtesy.
    return Host(0 if guard.is_own(origin) else USUAL_INTERVAL)


def host_of(url: Url) -> Host:
    with _finding:
        return _host(Url(host=url.host, port=url.port))
