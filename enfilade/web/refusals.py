"""Saying no clearly: to requests too large or too many, and while the database or the disk is in trouble."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from corridors.views.errors import error_response
from enfilade.storage.outages import outage_of
from museum.damage import is_damage, note_damage, remedy_for_damage
from visitors.models import Visitor
from visitors.rate_limits import TooFast

logger = logging.getLogger(__name__)


class RefusalMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """This runs before the CSRF check, which would store a stranger's whole upload to find its token."""
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length <= settings.MAX_REQUEST_BYTES:
            return None
        most = settings.MAX_UPLOAD_BYTES if request.user.is_staff else settings.MAX_REQUEST_BYTES
        if length <= most:
            return None
        return error_response(request, 413, _("This request is larger than %s.") % filesizeformat(most))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooFast):
            return error_response(request, 429, str(error), retry_after=error.retry_after)
        if isinstance(error, Visitor.DoesNotExist):
            message = _("You have just signed in, or erased your data, elsewhere. Please try again.")
            return error_response(request, 400, message)
        return outage_response(request, error)


def outage_response(request: HttpRequest, error: Exception) -> HttpResponse | None:
    """None for an error that is no trouble of the database or the disk."""
    outage = outage_of(error)
    if outage is None:
        return None
    logger.error("%s (%s)", outage, " ".join(str(error).split()))
    if is_damage(error):
        note_damage()
        if request.path.startswith(reverse("admin:index")):
            outage = f"{outage} {remedy_for_damage()}"
    return error_response(request, 503, outage, retry_after=10)
