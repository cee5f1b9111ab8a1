"""A superuser's download of the whole museum."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from enfilade.backups.copies import daily_copies
from enfilade.backups.writing import Backup, suggested_name
from enfilade.web.health import storage_state
from museum.admin.base import require
from museum.admin.display import admin_page
from museum.models import Job

logger = logging.getLogger(__name__)


def download_backup(request: HttpRequest) -> HttpResponseBase:
    require(request.user.is_superuser)
    if request.method != "POST":
        return _page(request)
    logger.info("%r is downloading a backup.", request.user.get_username())
    disposition = content_disposition_header(True, suggested_name())
    return StreamingHttpResponse(iter(Backup()), "application/zip", headers={"Content-Disposition": disposition})


def _page(request: HttpRequest) -> HttpResponse:
    storage = storage_state()
    context = {
        "title": _("Backup"),
        "storage_is_sound": storage == "ok",
        "copies": [] if storage == "unreachable" else [copy.made_at for copy in daily_copies()],
        "hours": settings.BACKUP_HOURS,
        "kept": settings.BACKUPS_KEPT,
        "last": Job.objects.finished().filter(kind="backup").first(),
    }
    return admin_page(request, "operations/backup.html", context)
