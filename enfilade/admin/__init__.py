"""The curator’s screens that span the apps."""

from enfilade.admin import colleagues, paintings  # noqa: F401
