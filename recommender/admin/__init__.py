"""The curator’s screens for the recommender."""

from recommender.admin import colours, settings, subjects, suggestions
