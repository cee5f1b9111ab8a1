"""The curator’s screens that span the apps."""

from enfilade.admin import accounts, colleagues, paintings
