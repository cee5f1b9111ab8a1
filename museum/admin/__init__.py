"""The curator's screens for the collection."""

from museum.admin import jobs, museum, names
from museum.admin.imports import screens
