"""The product with a short lease, and with the jobs and pauses of `tasks.py`."""

from enfilade.settings import *  # noqa: F403
from enfilade.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.operations.processes.rigged"]
