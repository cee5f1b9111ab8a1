from enfilade.settings import *  # noqa: F403
from enfilade.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.operations.processes.later"]
