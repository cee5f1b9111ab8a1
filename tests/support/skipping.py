"""Tests that need a program which may not be installed."""

import os

import pytest


def skip_for_lack_of(what):
    """Skip the test, or fail it in CI, where everything should be installed."""
    if os.environ.get("ENFILADE_TESTS_NEED_EVERYTHING"):
        pytest.fail(f"needs {what}")
    pytest.skip(f"needs {what}")
