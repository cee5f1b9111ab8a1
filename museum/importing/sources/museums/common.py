"""What the museums' readers share. A refusal stops the import, since every next request would meet it too."""

from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused, LazyImage
from museum.importing.sources.http.downloads import download_first
from museum.importing.sources.http.failures import RemoteError
from museum.importing.sources.http.transfer import RequestPolicy, fetch_json
from museum.importing.sources.json_values import Json, as_object

PUBLIC_DOMAIN = "CC0"


def fetch_listing(url: str, policy: RequestPolicy, expected: str) -> Json:
    """A reply that has the key `expected`."""
    try:
        reply = as_object(fetch_json(url, policy))
    except RemoteError as error:
        raise ImportRefused(str(error)) from error
    if expected not in reply:
        message = _("The museum's reply has no “%(key)s”. Its service may have changed: look for a newer Enfilade.")
        raise ImportRefused(message % {"key": expected})
    return reply


def centimetres(value: object, unit_cm: float = 1) -> float | None:
    return round(value * unit_cm, 1) if isinstance(value, int | float) and 0 < value < 1e6 else None


def lazy_image(urls: list[str], policy: RequestPolicy) -> LazyImage:
    """`urls` are sizes of one picture, best first."""

    def fetch(folder: Path) -> Path:
        try:
            return download_first(urls, folder, policy)
        except RemoteError as error:
            if error.blocked:
                raise ImportRefused(str(error)) from error
            raise

    return LazyImage(next(filter(None, urls)), fetch)
