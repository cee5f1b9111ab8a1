"""Every setting comes from the environment; docs/operators.md lists them."""

from pathlib import Path

import environ
from django.utils.functional import lazy

from enfilade.home import stored_secret

env = environ.Env()

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside this package, where Django finds them by itself.
CHECKOUT = [] if (PACKAGE / "templates").is_dir() else [PACKAGE.parent]
HOME = Path(env.str("ENFILADE_HOME", "~/.enfilade")).expanduser().resolve()

DEBUG = env.bool("ENFILADE_DEBUG", False)
# Lazy, so that a command that needs no museum leaves no folder behind.
SECRET_KEY = env.str("ENFILADE_SECRET_KEY", "") or lazy(stored_secret, str)(HOME)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

RATE_LIMITS = env.str("ENFILADE_RATE_LIMITS", "on") != "off"
VISITOR_IDLE_DAYS = env.int("ENFILADE_VISITOR_IDLE_DAYS", 365)
EMBEDDINGS = env.str("ENFILADE_EMBEDDINGS", "on") != "off"
WEIGHTS_FOLDER = env.str("ENFILADE_WEIGHTS", "")
# Hosts or networks, otherwise private, that addresses inside imported files may reach.
IMPORT_ALLOWED_HOSTS = env.list("ENFILADE_IMPORT_ALLOWED_HOSTS", default=[])
REDIS_URL = env.str("REDIS_URL", "")

INSTALLED_APPS = [
    "enfilade",
    "corridors",
    "recommender",
    "museum",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "corridors.visit.visit_middleware",
]
ROOT_URLCONF = "enfilade.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [root / "templates" for root in CHECKOUT],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db()}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": HOME / "museum.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }
DATABASES["default"]["CONN_MAX_AGE"] = None
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

MEDIA_ROOT = HOME / "media"
STATIC_URL = "/static/"
STATICFILES_DIRS = [root / "static" for root in CHECKOUT]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True

LANGUAGE_CODE = env.str("ENFILADE_LANGUAGE", "en-gb")
TIME_ZONE = env.str("ENFILADE_TIME_ZONE", "UTC")
