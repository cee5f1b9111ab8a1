import io
import json
import socket
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from museum.importing.sources.http import guard, hosts, transfer
from museum.importing.sources.museums import chicago, cleveland, met
from tests.support.mock_site import MockSite


class Clock:
    """Time that passes only by sleeping, so that pauses can be checked without being waited for."""

    def __init__(self):
        self.now = 1000.0
        self._lock = threading.Lock()

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        with self._lock:
            self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    for module in (hosts, transfer):
        monkeypatch.setattr(module, "time", clock)
    # What earlier tests left there was timed by another clock.
    monkeypatch.setattr(hosts, "known_hosts", {})
    for module in (chicago, cleveland, met):
        for name, policy in list(vars(module).items()):
            if isinstance(policy, transfer.RequestPolicy):
                monkeypatch.setattr(module, name, replace(policy, throttle=hosts.Throttle(policy.throttle.interval)))
    yield clock
    guard.pools.clear()


@pytest.fixture(autouse=True)
def nothing_leaves_this_machine(monkeypatch):
    """Recorded replies name real hosts. A slip in a test must not so much as look one up."""
    resolve = socket.getaddrinfo

    def local_only(host, *arguments, **options):
        assert host in ("127.0.0.1", "::1", "localhost"), f"a test tried to reach {host}"
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", local_only)


@pytest.fixture
def private_site(clock):
    """A server that the operator has not allowed."""
    with MockSite(clock) as site:
        yield site


@pytest.fixture
def site(clock, settings):
    with MockSite(clock) as site:
        settings.IMPORT_ALLOWED_HOSTS = [f"127.0.0.1:{site.port}"]
        yield site


@pytest.fixture
def import_paintings(transactional_db):
    def run(*arguments):
        out = io.StringIO()
        call_command("import_paintings", *map(str, arguments), "--json", stdout=out, stderr=io.StringIO())
        return SimpleNamespace(**json.loads(out.getvalue()))

    return run
