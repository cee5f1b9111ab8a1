"""The curator’s screens for visitors and taste."""

from recommender.admin import colours, learning, visitors  # noqa: F401
