"""The background work that spans the apps."""

from enfilade.backups import (
    copies,  # noqa: F401
    expiry,  # noqa: F401
    schedule,  # noqa: F401
)
from enfilade.dashboard import evaluating, figures  # noqa: F401
from enfilade.storage import integrity  # noqa: F401
from enfilade.web import sessions  # noqa: F401
