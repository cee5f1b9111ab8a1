"""The curator’s screens for the recommender."""

from recommender.admin import (
    colours,  # noqa: F401
    suggestions,  # noqa: F401
)
