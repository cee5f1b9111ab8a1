"""The background work that spans the apps."""

from enfilade.backups import schedule  # noqa: F401
from enfilade.dashboard import evaluating, figures  # noqa: F401
from enfilade.web import sessions  # noqa: F401
