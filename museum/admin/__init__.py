"""The curator's screens for the collection."""

from museum.admin import house, jobs, names  # noqa: F401
