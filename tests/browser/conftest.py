from contextlib import ExitStack

import pytest

from tests.support.browsing import DEVICES, device


@pytest.fixture
def open_device(browser, live_server):
    with ExitStack() as opened:
        yield lambda name, **options: opened.enter_context(device(browser, live_server.url, name, **options))


@pytest.fixture(params=DEVICES)
def any_page(request, open_device):
    """Phone and desktop, with scripts and without."""
    return open_device(request.param)


@pytest.fixture(params=["phone", "desktop"])
def scripted_page(request, open_device):
    return open_device(request.param)
