"""The curator’s screens for exhibitions, pages, searches, the look and the museum’s website."""

from corridors.admin import exhibitions, pages, searches, website
from corridors.admin.look import screen
