from contextlib import ExitStack

import pytest

from tests.support.browsing import DEVICES, chromium_path, device
from tests.support.proxy import Proxy


@pytest.fixture
def open_device(browser, live_server):
    with ExitStack() as opened:
        yield lambda name, **options: opened.enter_context(device(browser, live_server.url, name, **options))


@pytest.fixture(scope="session")
def caching_browser(browser):
    """With the back/forward cache on, as visitors have it. Playwright turns it off unless it is told not to."""
    return browser.browser_type.launch(
        executable_path=chromium_path(), ignore_default_args=["--disable-back-forward-cache"]
    )


@pytest.fixture
def proxy(live_server):
    with Proxy(live_server.url) as opened:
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
