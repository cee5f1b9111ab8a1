"""The background work that spans the apps."""

from enfilade.backups import schedule  # noqa: F401
