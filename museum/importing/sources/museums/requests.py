"""What the museums' readers share: a refusal stops the import, since every next request would meet it too."""

from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused, LazyImage
from museum.importing.sources.http.downloads import first_of
from museum.importing.sources.http.errors import RemoteError, stopping_the_import
from museum.importing.sources.http.transfer import Manners, fetch_json
from museum.importing.sources.json_values import Json, one

PUBLIC_DOMAIN = "CC0"


def ask(url: str, manners: Manners, expected: str) -> Json:
    """A reply that has the key `expected`."""
    with stopping_the_import():
        reply = one(fetch_json(url, manners))
    if expected not in reply:
        message = _("The museum's reply has no “%(key)s”. Its service may have changed: look for a newer Enfilade.")
        raise ImportRefused(message % {"key": expected})
    return reply


def picture_at(urls: list[str], manners: Manners) -> LazyImage:
    """`urls` are sizes of one picture, best first."""

    def fetch(folder: Path) -> Path:
        try:
            return first_of(urls, folder, manners)
        except RemoteError as error:
            if error.barred:
                raise ImportRefused(str(error)) from error
            raise

    return LazyImage(next(filter(None, urls)), fetch)
