"""Sends the Content-Security-Policy, which Django itself does only from 6.0."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from corridors.middleware import View


def csp_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware
