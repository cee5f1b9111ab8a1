from recommender.models.features import ColourCorridor, Features, StyleSuggestion
from recommender.models.learning import RecommenderSettings, TasteModel
from recommender.models.networks import Network, Origin
from recommender.models.visitors import PastRating, Rating, Skip, Throttle, Visitor, VisitorToken

__all__ = [
    "ColourCorridor",
    "Features",
    "Network",
    "Origin",
    "PastRating",
    "Rating",
    "RecommenderSettings",
    "Skip",
    "StyleSuggestion",
    "TasteModel",
    "Throttle",
    "Visitor",
    "VisitorToken",
]
