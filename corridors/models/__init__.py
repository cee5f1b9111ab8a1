from corridors.models.exhibitions import Exhibit, Exhibition
from corridors.models.pages import Page

__all__ = ["Exhibit", "Exhibition", "Page"]
