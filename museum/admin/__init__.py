"""The curator's screens for the collection."""

from museum.admin import house, imports, jobs, names  # noqa: F401
