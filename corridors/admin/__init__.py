"""The curator’s screens for exhibitions and pages."""

from corridors.admin import exhibitions, pages
