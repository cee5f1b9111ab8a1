"""The curator's screens for the collection."""

from museum.admin import artists, jobs, label_fields, museum, names
from museum.admin.imports import screens
