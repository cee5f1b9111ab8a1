"""What the museums' readers share. A refusal stops the import, since every next request would meet it too."""

from collections.abc import Iterable
from pathlib import Path

from django.utils.translation import gettext as _

from museum.importing.parsing.artists import label_of
from museum.importing.parsing.names import makes, with_qualifier, with_role
from museum.importing.records import ImportRefused, LazyImage, Record, RecordImage, RecordMaker
from museum.importing.sources.http.downloads import download_first
from museum.importing.sources.http.failures import RemoteError
from museum.importing.sources.http.transfer import RequestPolicy, fetch_json
from museum.importing.sources.json_values import Json, as_object
from museum.qualifiers import qualifier_in

PUBLIC_DOMAIN = "CC0"
# Each costs a second, and a conservation study may have dozens.
MOST_FURTHER_IMAGES = 5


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


def maker_of(maker: RecordMaker, prefix: str, role: str) -> list[RecordMaker]:
    """Empty for a sitter or a donor. A prefix such as "Painted by" is no qualifier."""
    if qualifier := qualifier_in(prefix):
        maker = with_qualifier(maker, qualifier)
    return [with_role(maker, role.lower())] if maker.name and makes(role) else []


def completed(
    record: Record, makers: list[RecordMaker], further: Iterable[tuple[list[str], str]], policy: RequestPolicy
) -> Record:
    """`further` has the addresses and the caption of each further image."""
    record.makers, record.artist = makers, label_of(makers)
    record.artist_dates = (makers[0].dates or None) if len(makers) == 1 else None
    images = [RecordImage(lazy_image(urls, policy), caption=caption or None) for urls, caption in further if any(urls)]
    record.further_images = images[:MOST_FURTHER_IMAGES]
    return record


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
