"""The site as a WSGI application. Static files are answered here, before Django sees the request."""

import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.wsgi import get_wsgi_application
from whitenoise import WhiteNoise

from enfilade.web.compression import preferred_encoding
from enfilade.web.static import HASHED_NAME, collect_static_files

# Up to this size the server is handed a whole body, so that no thread waits for a slow reader.
WHOLE_BODY_BYTES = 8 * 2**20


def _with_static_files() -> WSGIApplication:
    django = get_wsgi_application()
    if settings.DEBUG:
        return StaticFilesHandler(django)
    collect_static_files()
    site: WSGIApplication = WhiteNoise(
        django, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test=HASHED_NAME
    )
    return site


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "enfilade.settings")
_site = _with_static_files()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    length = WHOLE_BODY_BYTES + 1

    def start(status: str, headers: list[tuple[str, str]]) -> object:
        nonlocal length
        length = next((int(value) for name, value in headers if name == "Content-Length"), length)
        return start_response(status, headers)

    if environ["PATH_INFO"].startswith(settings.STATIC_URL):
        # WhiteNoise looks for an encoding's name, and not at its weight.
        environ["HTTP_ACCEPT_ENCODING"] = preferred_encoding(environ.get("HTTP_ACCEPT_ENCODING", ""))
    body = _site(environ, start)  # type: ignore[arg-type]
    if length > WHOLE_BODY_BYTES or not hasattr(body, "close"):
        return body
    try:
        return list(body)
    finally:
        body.close()
