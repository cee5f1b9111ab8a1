"""The JSON API, under /api/v1."""

from corridors.api import browsing, hints, rating, search
from corridors.api.base import api

api.add_router("", browsing.router)
api.add_router("", search.router)
api.add_router("", rating.router)
api.add_router("", hints.router)
