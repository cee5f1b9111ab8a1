from recommender.models.features import ColourCorridor, Features, StyleSuggestion
from recommender.models.learning import RecommenderSettings, TasteModel

__all__ = ["ColourCorridor", "Features", "RecommenderSettings", "StyleSuggestion", "TasteModel"]
