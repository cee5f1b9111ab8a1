"""Chooses each request's language.

A page's address alone says its language, so no cache can serve one for another. The browser's languages and the
visitor's own choice only redirect someone who arrives from elsewhere. The API follows `?lang=`, and nothing else.
"""

import re
from collections.abc import Callable, Collection

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import set_urlconf
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.encoding import escape_uri_path
from django.utils.translation.trans_real import parse_accept_lang_header

from corridors.middleware import languages_of
from enfilade.web.refusals import outage_response
from museum.languages import KNOWN, Languages, code_of, interface_codes, tag_of
from visitors.identity import set_cookie

# Apart, so that a curator who looks at the Dutch pages keeps their office in French.
VISITOR_COOKIE, CURATOR_COOKIE = "language", "admin_language"
COOKIE_DAYS = 365
# These hold no words, and must answer without the query for the museum's languages.
_WORDLESS = ("/images/", "/admin/pictures/", "/healthz")
_DOCUMENTS = ("/api/", "/iiif/", "/sitemap", "/robots.txt")
_PREFIX = re.compile(r"/([a-z]{2,3})(?=/|$)")


class LanguageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response, self._interface = get_response, interface_codes()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(_WORDLESS):
            return self._get_response(request)
        try:
            languages = languages_of(request)
        except Error as error:
            with translation.override(_of_browser(request, self._interface) or settings.LANGUAGE_CODE):
                if response := outage_response(request, error):
                    return response
            raise
        if request.path.startswith(_DOCUMENTS):
            asked = _asked(request, KNOWN) if request.path.startswith("/api/") else ""
            code = asked or languages.main
            return self._answer(request, code, prefixed=code in languages.further)
        return (self._admin if request.path.startswith("/admin/") else self._page)(request, languages)

    def _admin(self, request: HttpRequest, languages: Languages) -> HttpResponse:
        if request.method == "GET" and (asked := _asked(request, self._interface)):
            return _switch(request, request.path, CURATOR_COOKIE, asked)
        code = _preferred(request, CURATOR_COOKIE, self._interface) or languages.main
        response = self._answer(request, code, prefixed=False)
        patch_vary_headers(response, ("Accept-Language", "Cookie"))
        return response

    def _page(self, request: HttpRequest, languages: Languages) -> HttpResponse:
        # A ticked language may have lost its wording, in an upgrade or a move to another machine.
        codes = *self._interface, *languages.offered
        named = found[1] if (found := _PREFIX.match(request.path)) and found[1] in codes else ""
        path = request.path.removeprefix(f"/{named}") or "/" if named else request.path
        # Only the cookie can keep the browser's language from taking over at the main one's plain address.
        asked = _asked(request, languages.offered) or (named if named == languages.main and languages.further else "")
        if asked and request.method in ("GET", "HEAD"):
            return _switch(request, languages.prefix(asked) + path, VISITOR_COOKIE, asked)
        if named in languages.further:
            return self._answer(request, named, prefixed=True)
        if named:  # It has become the main language, or is no longer offered. An open page may still post a rating.
            return _redirect(request, path, keep_method=True)
        if not languages.further:
            return self._answer(request, languages.main, prefixed=False)
        code = _preferred(request, VISITOR_COOKIE, languages.offered) if _arrives(request) else ""
        if code in languages.further:
            response = _redirect(request, languages.prefix(code) + path)
        else:
            response = self._answer(request, languages.main, prefixed=False)
        patch_vary_headers(response, ("Accept-Language", "Cookie"))
        return response

    def _answer(self, request: HttpRequest, code: str, *, prefixed: bool) -> HttpResponse:
        if prefixed:
            request.urlconf = "enfilade.urls_in_language"
            set_urlconf("enfilade.urls_in_language")  # For the middleware that answers before any view.
        with translation.override(tag := tag_of(code)):
            response = self._get_response(request)
        response.headers.setdefault("Content-Language", tag)
        return response


def _asked(request: HttpRequest, among: Collection[str]) -> str:
    return code if (code := code_of(request.GET.get("lang", ""))) in among else ""


def _preferred(request: HttpRequest, cookie: str, among: Collection[str]) -> str:
    return chosen if (chosen := request.COOKIES.get(cookie, "")) in among else _of_browser(request, among)


def _of_browser(request: HttpRequest, among: Collection[str]) -> str:
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    return next((code for tag, weight in accepted if weight and (code := code_of(tag)) in among), "")


def _arrives(request: HttpRequest) -> bool:
    """A link inside the museum is followed as it stands, so that two tabs can stay in two languages."""
    if request.method not in ("GET", "HEAD") or request.headers.get("Sec-Fetch-Site") == "same-origin":
        return False
    return not request.headers.get("Referer", "").startswith(f"{request.scheme}://{request.get_host()}/")


def _switch(request: HttpRequest, path: str, cookie: str, code: str) -> HttpResponse:
    response = _redirect(request, path)
    set_cookie(response, cookie, code, COOKIE_DAYS)
    return response


def _redirect(request: HttpRequest, path: str, *, keep_method: bool = False) -> HttpResponse:
    query = request.GET.copy()
    query.pop("lang", None)
    # Two slashes would begin another site's address.
    address = escape_uri_path("/" + path.lstrip("/")) + (f"?{query.urlencode()}" if query else "")
    return HttpResponseRedirect(address, keep_method, headers={"Cache-Control": "private, no-store"})
