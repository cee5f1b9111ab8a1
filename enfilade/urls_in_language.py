"""The routes while a further language is active: pages are under its code, and the rest stays where it is."""

from django.urls import LocalePrefixPattern, URLResolver

from corridors.urls import pages
from enfilade.urls import handler404 as handler404
from enfilade.urls import handler500 as handler500
from enfilade.urls import without_language
from museum.languages import active_code


class CodePrefix(LocalePrefixPattern):
    """Django's own would put English under `/en-gb/`."""

    @property
    def language_prefix(self) -> str:
        return f"{active_code()}/"


urlpatterns = [URLResolver(CodePrefix(), pages), *without_language]
