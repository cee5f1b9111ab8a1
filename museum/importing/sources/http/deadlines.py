"""Time limits that hold even if a server sends a byte now and then, which resets urllib3's own timeouts."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from urllib3 import HTTPResponse
from urllib3.connection import HTTPConnection


@contextmanager
def time_limit(seconds: float, abort: Callable[[], object]) -> Iterator[None]:
    """Call `abort`, from another thread, if the block takes longer. The block then raises TimeoutError."""
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        with suppress(OSError, ValueError, RuntimeError):  # It ended by itself just now.
            abort()

    timer = threading.Timer(seconds, expire)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if expired.is_set():
            raise TimeoutError


class TimedConnection(HTTPConnection):
    """Its timeout bounds a reply's headers as a whole, and not only the wait for each byte."""

    def getresponse(self) -> HTTPResponse:  # type: ignore[override]
        sock = self.sock
        with time_limit(self.timeout, lambda: sock.shutdown(socket.SHUT_RDWR)):  # type: ignore[arg-type]
            return super().getresponse()
