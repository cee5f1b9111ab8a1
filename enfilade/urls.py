from django.contrib import admin
from django.urls import include, path

from corridors.api import api
from corridors.urls import documents, pages
from enfilade.backups.views import download_backup
from enfilade.web.health import healthz
from enfilade.web.signing_in import reset_urls

without_language = [
    path("healthz", healthz, name="healthz"),
    path("", include(documents)),
    path("", include("museum.urls")),
    path("api/v1/", api.urls),
    path("admin/backup/", admin.site.admin_view(download_backup), name="download_backup"),
    path("admin/forgotten-password/", include(reset_urls())),
    path("admin/", admin.site.urls),
]
urlpatterns = [*pages, *without_language]

handler404 = "corridors.views.errors.not_found"
handler500 = "corridors.views.errors.server_error"
