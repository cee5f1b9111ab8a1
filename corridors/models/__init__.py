from corridors.models.exhibitions import Exhibit, Exhibition, FormerAddress
from corridors.models.pages import Page

__all__ = ["Exhibit", "Exhibition", "FormerAddress", "Page"]
