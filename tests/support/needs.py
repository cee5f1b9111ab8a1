import os

import pytest


def missing(what):
    """Skip for want of a program, except in CI, where everything is installed."""
    if os.environ.get("ENFILADE_TESTS_NEED_EVERYTHING"):
        pytest.fail(f"needs {what}")
    pytest.skip(f"needs {what}")
