"""Every refusal and error, in the form that whoever asked can read."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from corridors.embedding.frames import engine_for
from corridors.views.pages import from_script, page


def error_response(request: HttpRequest, status: int, message: str, *, retry_after: int = 0) -> HttpResponse:
    """JSON for the API, text that a script shows in place, or the page `STATUS.html`."""
    response: HttpResponse
    if _is_api(request):
        response = JsonResponse({"detail": message}, status=status)
    elif from_script(request) or status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        response = HttpResponse(message, "text/plain; charset=utf-8", status)
    elif status == HTTPStatus.SERVICE_UNAVAILABLE:
        response = _bare_page(request, status, message)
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


def server_error(request: HttpRequest) -> HttpResponse:
    return _bare_page(request, 500)


def _bare_page(request: HttpRequest, status: int, message: str = "") -> HttpResponse:
    """Without the visitor or the museum's name, so that nothing asks for the database."""
    engine = engine_for(request)
    markup = render_to_string(f"{status}.html", {"message": message}, request if engine else None, engine)
    return HttpResponse(markup, status=status)


def _is_api(request: HttpRequest) -> bool:
    """In any version."""
    return request.path.startswith("/api/")
