"""Where a page is in the museum's other languages."""

from django.http import HttpRequest
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html_join
from django.utils.http import urlencode

from corridors.middleware import languages_of
from museum.languages import active_code

# With any other parameter, a page is the same page to a search engine.
_NAMING = ("kind", "letter", "page")


def language_query(request: HttpRequest) -> str:
    """With a language's code added, a link to this same place in that language."""
    query = request.META.get("QUERY_STRING", "")
    return f"{escape_uri_path(request.path)}?{query}{'&' * bool(query)}lang=" if request.method == "GET" else "/?lang="


def alternates(request: HttpRequest, origin: str) -> str:
    """Links to the page in each language."""
    languages = languages_of(request)
    if not languages.further:
        return ""
    query = urlencode({name: request.GET[name] for name in _NAMING if name in request.GET})
    path = escape_uri_path(request.path.removeprefix(languages.prefix(active_code()))) + (f"?{query}" if query else "")
    addresses = languages.alternates(origin, path).items()
    return format_html_join("", '<link rel="alternate" hreflang="{}" href="{}">', addresses)
