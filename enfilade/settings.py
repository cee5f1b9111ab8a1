"""Every setting comes from the environment or from settings.env in the home folder; docs/operators.md lists them."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.utils.functional import lazy

from enfilade import environment
from enfilade.storage.home import stored_secret

# Blocks this large go back to the system when freed. With Pillow's 16 MB, four threads keep 1.3 GB after large scans.
os.environ.setdefault("PILLOW_BLOCK_SIZE", "64m")
# The image model comes as one plain stream. The hub's other way, Xet, takes buffers that a small server lacks.
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

env = environment.Environment()

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside this package. A checkout has them beside it.
IN_WHEEL = (PACKAGE / "templates").is_dir()
HOME = Path(env.text("ENFILADE_HOME", "~/.enfilade")).expanduser().resolve()
environment.add_from_file(HOME / "settings.env")

DEBUG = env.switch("ENFILADE_DEBUG", False)
GIVEN_SECRET_KEY = env.parsed(
    "ENFILADE_SECRET_KEY", environment.secret, "", "50 or more random characters: try `openssl rand -hex 32`"
)
# Lazy, so that a command that needs no museum leaves no folder behind.
SECRET_KEY = GIVEN_SECRET_KEY or lazy(stored_secret, str)(HOME)
# Keys the hashes of network addresses. No backup holds it, so no backup says who came from where.
NETWORK_KEY = GIVEN_SECRET_KEY or lazy(stored_secret, str)(HOME / "networks")

RATE_LIMITS = env.switch("ENFILADE_RATE_LIMITS", True)
TRUSTED_NETWORKS = env.parsed(
    "ENFILADE_TRUSTED_NETWORKS",
    environment.networks,
    environment.networks("none"),
    "a list of addresses or networks, such as 192.0.2.0/24",
)
VISITOR_IDLE_DAYS = env.number("ENFILADE_VISITOR_IDLE_DAYS", 365)
EMBEDDINGS = env.switch("ENFILADE_EMBEDDINGS", True)
WEIGHTS_FOLDER = env.text("ENFILADE_WEIGHTS")
# Hosts or networks, otherwise private, that addresses inside imported files may reach.
IMPORT_ALLOWED_HOSTS = env.words("ENFILADE_IMPORT_ALLOWED_HOSTS")
CHICAGO_API = env.text("ENFILADE_CHICAGO_API", "https://api.artic.edu/api/v1")
CLEVELAND_API = env.text("ENFILADE_CLEVELAND_API", "https://openaccess-api.clevelandart.org/api")
MET_API = env.text("ENFILADE_MET_API", "https://collectionapi.metmuseum.org/public/collection")
BACKUP_HOURS = env.number("ENFILADE_BACKUP_HOURS", 0, least=0)
BACKUP_FOLDER = Path(env.text("ENFILADE_BACKUP_FOLDER") or HOME / "backups").expanduser().resolve()
BACKUPS_KEPT = env.number("ENFILADE_BACKUPS_KEPT", 7)
LANGUAGE_CODE = env.parsed("ENFILADE_LANGUAGE", environment.language, "en-gb", "a code such as en-gb or fr")
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = env.parsed("ENFILADE_TIME_ZONE", environment.time_zone, "UTC", "a name such as Europe/Paris")

OWN_APPS = ["enfilade", "corridors", "recommender", "visitors", "museum"]
INSTALLED_APPS = [
    *OWN_APPS,
    "enfilade.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "axes",
    "ninja",
]
MIDDLEWARE = [
    "enfilade.web.proxy.ProxyMiddleware",
    "enfilade.web.compression.CompressionMiddleware",
    "enfilade.web.csp.SecurityPolicyMiddleware",
    "enfilade.web.listed_sites.ListedSitesMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "enfilade.web.refusals.RefusalMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "enfilade.web.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "corridors.middleware.PersonalResponseMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "enfilade.urls"
WSGI_APPLICATION = "enfilade.wsgi.application"
_LOADERS = ["enfilade.web.templates.CompactingLoader", "django.template.loaders.app_directories.Loader"]
_TEMPLATES = (PACKAGE if IN_WHEEL else PACKAGE.parent) / "templates"
TEMPLATES = [
    {
        "NAME": name,
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": folders,
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                processor,
            ],
        },
    }
    for name, folders, processor in [
        ("django", [_TEMPLATES], "django.contrib.auth.context_processors.auth"),
        # In a frame, a template in embed/ takes the place of its namesake.
        ("frame", [_TEMPLATES / "embed", _TEMPLATES], "corridors.embedding.frames.context"),
    ]
]

# Database and jobs

_SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME / "museum.sqlite3",
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
_database = env.parsed("DATABASE_URL", environment.postgresql, _SQLITE, "postgres://USER:PASSWORD@HOST/NAME")
if _database is not _SQLITE:
    _database["CONN_HEALTH_CHECKS"] = True
    # A server that has vanished should fail a request, not hold it.
    _database["OPTIONS"] = {"connect_timeout": 5, "tcp_user_timeout": 30_000} | _database.get("OPTIONS", {})
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = env.parsed(
    "REDIS_URL", environment.redis_address, "", "redis://HOST:6379/0, or rediss:// with ssl_cert_reqs left out"
)

# Files

MEDIA_ROOT = HOME / "media"
STATIC_URL = "/static/"
STATIC_ROOT = HOME / "static"
STATICFILES_DIRS = [] if IN_WHEEL else [PACKAGE.parent / "static"]
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "enfilade.web.static.HashedStorage"},
}
if S3_BUCKET := env.text("ENFILADE_S3_BUCKET"):
    from botocore.config import Config

    _client = Config(
        connect_timeout=3,
        read_timeout=20,
        retries={"mode": "standard"},
        # Away from Amazon, many services refuse an optional checksum, or store it as part of the file.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": S3_BUCKET,
            "client_config": _client,
            "file_overwrite": False,
            "max_memory_size": 8 * 2**20,
        },
    }

# The public address

PUBLIC_URL = env.parsed(
    "ENFILADE_URL", environment.public_address, "", "an address with no path, such as https://museum.example"
)
HTTPS = PUBLIC_URL.startswith("https:")
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *env.words("ENFILADE_ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
# `serve` speaks no HTTPS itself, so such an address says that there is a proxy: by default, on this machine.
TRUSTED_PROXIES = env.parsed(
    "ENFILADE_TRUSTED_PROXIES",
    environment.networks,
    environment.networks("127.0.0.1 ::1" if HTTPS else "none"),
    "a list of addresses or networks, such as 10.0.0.0/8, or none",
)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 86400 if HTTPS else 0
# Whether the domain's other sites must use HTTPS too, and for good, is not this site's decision.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

# Sizes

# For everyone but a signed-in curator.
MAX_REQUEST_BYTES = 2**20
MAX_UPLOAD_BYTES = env.number("ENFILADE_MAX_UPLOAD_MB", 4096) * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# Signing in

LOGIN_URL = "admin:login"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "enfilade.web.signing_in.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "enfilade.curators.account_changes.EndDevicesOnNewPassword"},
]
PASSWORD_RESET_TIMEOUT = 3 * 3600
# One name from one network, so that a stranger cannot lock its owner out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "enfilade.web.signing_in.client_network"
AXES_USERNAME_CALLABLE = "enfilade.web.signing_in.name_tried"
AXES_LOCKOUT_CALLABLE = "enfilade.web.signing_in.locked_out"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

# Mail

_mail: dict[str, Any] = env.parsed(
    "ENFILADE_MAIL_URL", environment.mail_server, {}, "smtp+tls://USER:PASSWORD@HOST:587"
)
globals().update(_mail)
MAIL_IS_SET_UP = bool(_mail)
EMAIL_BACKEND = "enfilade.mail.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("ENFILADE_MAIL_FROM", f"museum@{urlsplit(PUBLIC_URL).hostname or 'localhost'}")

# Logs

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "enfilade.logs.RedactingFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "enfilade": {"level": "INFO"},
        # It would log what was typed as a name, which is sometimes a password.
        "axes": {"level": "ERROR"},
    },
}

env.refuse_misspellings()
