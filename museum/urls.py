from django.urls import re_path

from museum import views
from museum.images.addresses import VERSION_LENGTH

VERSION = rf"(?P<version>[0-9a-f]{{{VERSION_LENGTH}}})"
PAINTING = rf"images/(?P<painting>[0-9]{{1,18}})/{VERSION}"
SIZE = r"(?P<size>[1-9][0-9]{0,8})"
TILE = r"(?P<level>[0-9]{1,2})/(?P<column>[0-9]{1,6})_(?P<row>[0-9]{1,6})"

urlpatterns = [
    re_path(rf"^{PAINTING}/{SIZE}\.(?P<kind>webp|jpg)$", views.whole),
    re_path(rf"^{PAINTING}/tiles-{SIZE}/{TILE}\.jpg$", views.tile),
    re_path(rf"^images/logo/{VERSION}\.png$", views.logo),
    re_path(rf"^admin/pictures/(?P<digest>[0-9a-f]{{64}})/{SIZE}\.webp$", views.for_curator),
]
