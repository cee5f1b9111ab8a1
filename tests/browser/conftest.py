import time
from contextlib import ExitStack

import pytest
from django.core.signals import request_finished, request_started

from tests.support.browsing import DEVICES, chromium_path, device
from tests.support.proxy import Proxy


@pytest.fixture
def site(live_server, transactional_db):
    """Its address. A request that outlived its test would write to the next one's museum, so the end waits for it."""
    running = []

    def count(signal, **arguments):
        running.append(1 if signal is request_started else -1)

    for signal in (request_started, request_finished):
        signal.connect(count)
    yield live_server.url
    for _ in range(200):
        seen = len(running)
        time.sleep(0.05)
        if len(running) == seen and sum(running) <= 0:
            break


@pytest.fixture
def open_device(browser, site):
    with ExitStack() as opened:
        yield lambda name, **options: opened.enter_context(device(browser, site, name, **options))


@pytest.fixture(scope="session")
def caching_browser(browser):
    """With the back/forward cache on, as visitors have it. Playwright turns it off unless it is told not to."""
    return browser.browser_type.launch(
        executable_path=chromium_path(), ignore_default_args=["--disable-back-forward-cache"]
    )


@pytest.fixture
def proxy(site):
    with Proxy(site) as opened:
        yield opened


@pytest.fixture
def open_proxied(caching_browser, proxy):
    """Opens devices that reach the museum through the proxy."""
    with ExitStack() as opened:
        yield lambda name="desktop": opened.enter_context(device(caching_browser, proxy.url, name))


@pytest.fixture(params=DEVICES)
def any_page(request, open_device):
    """Phone and desktop, with scripts and without."""
    return open_device(request.param)


@pytest.fixture(params=["phone", "desktop"])
def scripted_page(request, open_device):
    return open_device(request.param)
