from django.contrib import admin
from django.urls import include, path

from corridors.api import api
from enfilade.web.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("corridors.urls")),
    path("", include("museum.urls")),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
]
