from pathlib import Path

from enfilade.settings import *  # noqa: F403
from enfilade.settings import TEMPLATES

ROOT_URLCONF = "benchmarks.stock.urls"
TEMPLATES[0]["DIRS"] = [*TEMPLATES[0]["DIRS"], Path(__file__).parent]
