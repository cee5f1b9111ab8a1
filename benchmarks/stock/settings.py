from pathlib import Path

from enfilade.settings import *  # noqa: F403
from enfilade.settings import MIDDLEWARE, TEMPLATES

ROOT_URLCONF = "benchmarks.stock.urls"
TEMPLATES[0]["DIRS"] = [*TEMPLATES[0]["DIRS"], Path(__file__).parent]
MIDDLEWARE[MIDDLEWARE.index("enfilade.web.languages.LanguageMiddleware")] = (
    "benchmarks.stock.middleware.LanguagesButForStock"
)
