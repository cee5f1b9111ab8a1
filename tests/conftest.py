import gc
import os
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from tests.support.processes import Installation
from tests.support.servers import S3, PostgreSQL, Redis

pytest_plugins = ["tests.support.markers", "tests.support.walks", "tests.support.museums", "tests.support.image_model"]

# At the default of 700, searching the loaded modules and tests for garbage takes a tenth of a run.
gc.set_threshold(50_000)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real paintings, ratings and exports, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.support.browsing import chromium_path

    chromium = chromium_path()
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def _postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def postgresql(_postgresql):
    """The session's server, started again if an earlier test stopped it."""
    _postgresql.start()
    return _postgresql


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def s3():
    with S3() as server:
        yield server


@pytest.fixture
def install(tmp_path):
    """Makes an installation with those settings, and ends its processes afterwards."""
    numbers = count()
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(Installation(tmp_path / f"site-{next(numbers)}", **settings))
