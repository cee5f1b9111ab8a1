"""The web server: granian, with a few worker processes."""

import errno
import gc
import os
import signal
import socket
from collections.abc import Callable
from contextlib import closing
from functools import partial
from http.client import HTTPConnection, HTTPException
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.management import CommandError
from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.log import LogLevels

from enfilade.serving.children import STOP_SECONDS, follow_parent

# One thread is a tenth faster, but then one upload or one wait for the database holds everyone up.
LEAST_THREADS = 8
# Shared among the workers. Most are for searches to wait in, and each may hold a connection to the database.
THREADS_IN_ALL = 48
# Each worker keeps so many from searches.
PAGE_THREADS = 4


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 4)


def require_free_port(host: str, port: int) -> None:
    """Granian would quietly share the port with another museum, and each would get half the requests."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop the program that has it, or choose another: "
                f"`enfilade serve --port {port + 1}` or `make run PORT={port + 1}`."
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def run(host: str, port: int, workers: int, load: Callable[[int], WSGIApplication]) -> None:
    """Until a signal stops it. Each worker calls `load`, with its number of threads, for its application."""
    threads = max(THREADS_IN_ALL // workers, LEAST_THREADS)
    server = Granian(
        "enfilade.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        runtime_mode=RuntimeModes.st,
        websockets=False,
        workers=workers,
        blocking_threads=threads,
        blocking_threads_idle_timeout=600,
        backpressure_timeout=10_000,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=settings.LOGGING | {"loggers": dict(settings.LOGGING["loggers"])},
    )
    # Granian would take a closed terminal as a call to reload, and stay on the port unseen.
    on_hang_up = signal.getsignal(signal.SIGHUP)
    server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    server.serve(target_loader=partial(load, threads), wrap_loader=False)


def load_site(threads: int) -> WSGIApplication:
    """Runs in each worker, before NumPy is imported."""
    follow_parent(lambda: os._exit(1))
    # A page's matrix products are tiny: more threads would only spin.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    from django.urls import reverse

    from enfilade.wsgi import application

    from corridors.search.admission import set_places  # isort: skip  (Django must be set up first.)

    set_places(threads - PAGE_THREADS)
    reverse("healthz")  # Imports every view now, rather than during the first visit.
    gc.freeze()  # Or a full collection walks all that is loaded, and holds every request up for 50 ms.
    return application


def is_answering(host: str, port: int) -> bool:
    with closing(HTTPConnection(host, port, timeout=2)) as client:
        try:
            client.request("GET", "/healthz")
            client.getresponse().read()
        except (OSError, HTTPException):
            return False
    return True
