from django.urls import path, register_converter
from django.urls.converters import StringConverter

from museum import views
from museum.images.addresses import VERSION_LENGTH


class VersionConverter(StringConverter):
    regex = f"[0-9a-f]{{{VERSION_LENGTH}}}"


register_converter(VersionConverter, "version")

PAINTING = "images/<int:painting>/<version:version>"

urlpatterns = [
    path(f"{PAINTING}/<int:size>.webp", views.image, {"kind": "webp"}, name="image"),
    path(f"{PAINTING}/<int:size>.jpg", views.image, {"kind": "jpg"}, name="jpeg_image"),
    path(f"{PAINTING}/tiles-<int:size>/<int:level>/<int:column>_<int:row>.jpg", views.tile, name="tile"),
    path("images/logo/<version:version>.png", views.logo, name="logo"),
    path("admin/pictures/<slug:digest>/<int:size>.webp", views.curator_image, name="curator_image"),
]
