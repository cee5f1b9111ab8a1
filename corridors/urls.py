from django.urls import path, re_path

from corridors import sitemaps
from corridors.embedding import continuing
from corridors.embedding import views as frames
from corridors.iiif import views as iiif
from corridors.models import Page
from corridors.views import (
    corridor,
    directory,
    gallery,
    hints,
    lobby,
    painting,
    positions,
    rating,
    reasons,
    search,
    text_pages,
    training,
)
from corridors.views.account import devices, password_reset, personal_data, signing_in, tickets

# In a further language, these are under its code.
pages = [
    path("", lobby.lobby, name="lobby"),
    path("corridors/", directory.overview, name="corridors"),
    path("corridors/<slug:slug>/", corridor.corridor, name="corridor"),
    path("artists/", directory.section, {"kind": "artist"}, name="artists"),
    re_path(r"^paintings/(?P<pk>[0-9]{1,9})(?:-(?P<slug>[^/]*))?/$", painting.painting, name="painting"),
    path("rate/", rating.rate, name="rate"),
    path("reasons/", reasons.reasons, name="reasons"),
    path("position/", positions.save_position, name="position"),
    path("training/", training.training, name="training"),
    path("training/wish/", hints.wish, name="wish"),
    path("training/picks/", hints.picks, name="picks"),
    path("training/ratings/", training.ratings, name="training_ratings"),
    path("search/", search.search, name="search"),
    path("search/suggestions/", search.suggestions, name="suggestions"),
    path("gallery/", gallery.gallery, name="gallery"),
    path("gallery/taste/", training.taste, name="taste"),
    path("gallery/take-back/", hints.take_back, name="take_back"),
    path("gallery/keep/", gallery.keep, name="keep"),
    path("gallery/share/", gallery.share, name="share"),
    path("favourites/<slug:key>/", gallery.favourites, name="favourites"),
    *(path(f"{kind}/", text_pages.text_page, {"kind": kind}, name=kind) for kind in Page.Kind.values),
    path("gallery/earlier/", devices.earlier, name="earlier_gallery"),
    path("gallery/ticket/", tickets.own_ticket, name="own_ticket"),
    path("gallery/download/", personal_data.download, name="download"),
    path("gallery/erase/", personal_data.erase, name="erase"),
    path("ticket/<slug:secret>/", tickets.redeem, name="ticket"),
    path("account/sign-up/", signing_in.sign_up, name="sign_up"),
    path("account/sign-in/", signing_in.sign_in, name="sign_in"),
    path("account/sign-out/", devices.sign_out, name="sign_out"),
    path("account/password/", signing_in.change_password, name="change_password"),
    path("account/email/", signing_in.change_email, name="change_email"),
    path("account/reset/", password_reset.AskForReset.as_view(), name="password_reset"),
    path("account/reset/<uidb64>/<token>/", password_reset.ChoosePassword.as_view(), name="choose_password"),
    path("embed/training/", frames.training_step, {"step": "training"}, name="frame_training"),
    path("embed/training/wish/", frames.training_step, {"step": "wish"}, name="frame_wish"),
    path("embed/training/picks/", frames.training_step, {"step": "picks"}, name="frame_picks"),
    path("embed/training/ratings/", frames.training_step, {"step": "training_ratings"}, name="frame_training_ratings"),
    path("embed/training/taste/", frames.training_step, {"step": "taste"}, name="frame_taste"),
    path("embed/corridors/<slug:slug>/", frames.corridor, name="frame_corridor"),
    path("continue/", continuing.arrive, name="continue"),
    path("continue/from-frame/", continuing.leave_frame, name="leave_frame"),
]

# These are the same in every language.
documents = [
    path("iiif/paintings/<int:pk>/manifest.json", iiif.manifest, name="iiif-manifest"),
    path("iiif/corridors/<slug>/collection.json", iiif.collection, name="iiif-collection"),
    path("iiif/corridors/<slug>/part-<int:part>/collection.json", iiif.collection, name="iiif-collection"),
    path("robots.txt", text_pages.robots),
    path("sitemap.xml", sitemaps.sitemap, name="sitemap"),
    path("sitemap-<slug:section>.xml", sitemaps.sitemap, name="sitemap"),
]
