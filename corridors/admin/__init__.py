"""The curator’s screens for exhibitions, pages, searches and the look."""

from corridors.admin import exhibitions, pages, searches
from corridors.admin.look import screen
