from django.contrib import admin
from django.urls import include, path

from corridors.api import api
from enfilade.backups.views import download_backup
from enfilade.web.health import healthz
from enfilade.web.signing_in import reset_urls

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("corridors.urls")),
    path("", include("museum.urls")),
    path("api/v1/", api.urls),
    path("admin/backup/", admin.site.admin_view(download_backup), name="download_backup"),
    path("admin/forgotten-password/", include(reset_urls())),
    path("admin/", admin.site.urls),
]

handler404 = "corridors.views.errors.not_found"
