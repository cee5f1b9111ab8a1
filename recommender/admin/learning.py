from recommender.admin.suggestions import open_suggestions

__all__ = ["open_suggestions"]
