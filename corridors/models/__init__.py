from corridors.models.exhibitions import Exhibit, Exhibition, FormerAddress
from corridors.models.gallery import FavouritesLink, Ticket
from corridors.models.pages import Page

__all__ = ["Exhibit", "Exhibition", "FavouritesLink", "FormerAddress", "Page", "Ticket"]
