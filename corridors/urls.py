"""Templates and scripts write these addresses out, since `reverse` would slow every page."""

from django.urls import path, re_path

from corridors import sitemaps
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
from visitors.views import accounts, devices, password_reset, personal_data, tickets

urlpatterns = [
    path("corridors/<slug:slug>/", corridor.corridor, name="corridor"),
    re_path(r"^paintings/(?P<pk>[0-9]{1,9})(?:-(?P<slug>[^/]*))?/$", painting.painting, name="painting"),
    path("", lobby.lobby, name="lobby"),
    path("rate/", rating.rate),
    path("reasons/", corridor.reasons),
    path("spot/", positions.note_spot),
    path("training/", training.training, name="training"),
    path("corridors/", directory.corridors),
    path("artists/", directory.wing, {"kind": "artist"}),
    path("search/", search.search),
    path("gallery/", gallery.gallery),
    path("gallery/taste/", training.taste),
    path("gallery/keep/", gallery.keep),
    path("gallery/earlier/", devices.earlier),
    path("gallery/share/", gallery.share),
    path("gallery/ticket/", tickets.own_ticket),
    path("gallery/download/", personal_data.download),
    path("gallery/erase/", personal_data.erase),
    path("favourites/<slug:key>/", gallery.favourites),
    path("ticket/<slug:secret>/", tickets.redeem),
    path("account/sign-up/", accounts.sign_up),
    path("account/sign-in/", accounts.sign_in),
    path("account/sign-out/", devices.sign_out),
    path("account/password/", accounts.change_password),
    path("account/email/", accounts.change_email),
    path("account/reset/", password_reset.AskForReset.as_view(), name="password_reset"),
    path("account/reset/<uidb64>/<token>/", password_reset.ChoosePassword.as_view(), name="choose_password"),
    re_path(r"^(?P<kind>about|privacy|legal)/$", text_pages.standing),
    path("robots.txt", text_pages.robots),
    path("sitemap.xml", sitemaps.sitemap),
    path("sitemap-<slug:section>.xml", sitemaps.sitemap, name="sitemap"),
]
