from django.urls import include, path, re_path

from corridors import sitemaps
from corridors.models import Page
from corridors.views import (
    corridor,
    directory,
    gallery,
    lobby,
    painting,
    positions,
    rating,
    search,
    text_pages,
    training,
)

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("corridors/", directory.overview, name="corridors"),
    path("corridors/<slug:slug>/", corridor.corridor, name="corridor"),
    path("artists/", directory.section, {"kind": "artist"}, name="artists"),
    re_path(r"^paintings/(?P<pk>[0-9]{1,9})(?:-(?P<slug>[^/]*))?/$", painting.painting, name="painting"),
    path("rate/", rating.rate, name="rate"),
    path("reasons/", corridor.reasons, name="reasons"),
    path("position/", positions.save_position, name="position"),
    path("training/", training.training, name="training"),
    path("search/", search.search, name="search"),
    path("gallery/", gallery.gallery, name="gallery"),
    path("gallery/taste/", training.taste, name="taste"),
    path("gallery/keep/", gallery.keep, name="keep"),
    path("gallery/share/", gallery.share, name="share"),
    path("favourites/<slug:key>/", gallery.favourites, name="favourites"),
    *(path(f"{kind}/", text_pages.text_page, {"kind": kind}, name=kind) for kind in Page.Kind.values),
    path("", include("corridors.views.account.urls")),
    path("robots.txt", text_pages.robots),
    path("sitemap.xml", sitemaps.sitemap, name="sitemap"),
    path("sitemap-<slug:section>.xml", sitemaps.sitemap, name="sitemap"),
]
