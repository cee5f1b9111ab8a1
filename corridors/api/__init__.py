"""The JSON API, under /api/v1."""

from corridors.api import browsing, rating
from corridors.api.base import api

api.add_router("", browsing.router)
api.add_router("", rating.router)
