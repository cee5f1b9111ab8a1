from django.urls import path

from museum import views

PAINTING = "images/<int:painting>/<slug:version>"

urlpatterns = [
    path(f"{PAINTING}/<int:size>.webp", views.image, {"kind": "webp"}, name="image"),
    path(f"{PAINTING}/<int:size>.jpg", views.image, {"kind": "jpg"}),
    path(f"{PAINTING}/detail-<int:size>.webp", views.image, {"kind": "webp", "detail": True}),
    path(f"{PAINTING}/detail-<int:size>.jpg", views.image, {"kind": "jpg", "detail": True}),
    path(f"{PAINTING}/tiles-<int:size>/<int:level>/<int:column>_<int:row>.jpg", views.tile, name="tile"),
    path("images/logo/<slug:version>.png", views.logo, name="logo"),
    path("images/logo/<int:picture>/<slug:signature>/<slug:use>.png", views.drawn_logo, name="drawn_logo"),
    path("images/look/<slug:name>.<slug:version>.css", views.look, name="look"),
    path("admin/pictures/<slug:digest>/<int:size>.webp", views.curator_image, name="curator_image"),
    path(
        "admin/pictures/<slug:digest>/detail-<int:size>.webp",
        views.curator_image,
        {"detail": True},
        name="curator_detail",
    ),
]
