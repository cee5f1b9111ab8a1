"""Museums that publish their public-domain paintings, each read by a module with a `paintings` function."""

from functools import partial
from importlib import import_module
from itertools import islice

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused, Rows, register_source

DEFAULT_LIMIT = 300
NAMES = {
    "chicago": "Art Institute of Chicago",
    "cleveland": "Cleveland Museum of Art",
    "met": "The Metropolitan Museum of Art",
}


def register() -> None:
    for name, label in NAMES.items():
        register_source(name, partial(read_museum, name), label=label, default_limit=DEFAULT_LIMIT)


def read_museum(name: str, search: str, limit: int | None) -> Rows:
    search = search.strip()
    # Imported here, so that web processes do not load the HTTP client.
    reader = import_module(f"{__name__}.{name}")
    row = 0
    for row, record in enumerate(islice(reader.paintings(search), limit or DEFAULT_LIMIT), 1):
        record.row = row
        yield record
    if not row:
        message = (
            _("%(museum)s has no public-domain painting that matches “%(search)s”. Try another search term.")
            if search
            else _("%(museum)s listed no public-domain paintings. Try again later.")
        )
        raise ImportRefused(message % {"museum": NAMES[name], "search": search})
