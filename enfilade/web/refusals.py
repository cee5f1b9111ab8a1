"""Saying no clearly: to requests too large or too many, and while the database or the disk is in trouble."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from corridors.views.pages import from_script, refuse
from corridors.visit import View
from enfilade.storage.outages import outage_of
from museum.damage import is_damage, note_damage, remedy_for_damage
from visitors.models import Visitor
from visitors.rate_limits import TooFast

logger = logging.getLogger(__name__)


def refusal(request: HttpRequest, status: int, detail: str, *, retry_after: int = 0) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": detail}, status=status)
    elif status in (429, 503) and not from_script(request):
        # Without the request, so that no context processor asks for the database.
        response = HttpResponse(render_to_string(f"{status}.html", {"message": detail}), status=status)
    else:
        response = HttpResponse(detail, "text/plain; charset=utf-8", status=status)
    response["Cache-Control"] = "no-store"
    if retry_after:
        response["Retry-After"] = retry_after
    return response


class RefusalMiddleware:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """This runs before the CSRF check, which would store a stranger's whole upload to find its token."""
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length <= settings.MAX_REQUEST_BYTES:
            return None
        most = settings.MAX_UPLOAD_BYTES if request.user.is_staff else settings.MAX_REQUEST_BYTES
        if length <= most:
            return None
        return refusal(request, 413, _("This request is larger than %s.") % filesizeformat(most))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooFast):
            response = refuse(request, 429, str(error))
            response["Retry-After"] = error.retry_after
            return response
        if isinstance(error, Visitor.DoesNotExist):
            return refuse(request, 400, _("You have just signed in, or erased your data, elsewhere. Please try again."))
        outage = outage_of(error)
        if outage is None:
            return None
        logger.error("%s (%s)", outage, " ".join(str(error).split()))
        if is_damage(error):
            note_damage()
            if request.path.startswith("/admin/"):
                outage = f"{outage} {remedy_for_damage()}"
        return refusal(request, 503, outage, retry_after=10)
