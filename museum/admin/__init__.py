"""The curator's screens for the collection."""

from museum.admin import jobs, museum, names  # noqa: F401
from museum.admin.imports import screens  # noqa: F401
