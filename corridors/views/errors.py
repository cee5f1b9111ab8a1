"""Every refusal and error, in the form that whoever asked can read."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from corridors.views.pages import from_script, page


def error_response(request: HttpRequest, status: int, message: str, *, retry_after: int = 0) -> HttpResponse:
    """JSON for the API, text that a script shows in place, or the page `STATUS.html`."""
    response: HttpResponse
    if _is_api(request):
        response = JsonResponse({"detail": message}, status=status)
    elif from_script(request) or status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        response = HttpResponse(message, "text/plain; charset=utf-8", status)
    elif status == HTTPStatus.SERVICE_UNAVAILABLE:
        # Without the request or the museum's name, so that nothing asks for the database.
        response = HttpResponse(render_to_string("503.html", {"message": message}), status=status)
    else:
        response = page(request, f"{status}.html", status, message=message)
    response["Cache-Control"] = "no-store"
    if retry_after:
        response["Retry-After"] = retry_after
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_api(request):
        return error_response(request, 404, _("The API has no such route."))
    return page(request, "404.html", 404)


def _is_api(request: HttpRequest) -> bool:
    """In any version."""
    return request.path.startswith("/api/")
