"""The curator’s screens for exhibitions, pages and searches."""

from corridors.admin import exhibitions, pages, searches
