"""Setting a painting's fields from plain values, and saving many paintings at once."""

from collections.abc import Sequence

from museum.importing.merging import Values
from museum.models import Artist, ArtistAlias, Painting, Style
from museum.text import fold

_SAVED = [field.name for field in Painting._meta.concrete_fields if not field.primary_key]


class Names:
    """Artists and styles by name. Good for one transaction: a curator may merge them between two."""

    def __init__(self, values: Sequence[Values]) -> None:
        artists, styles = ({fold(each[name]) for each in values if each.get(name)} for name in ("artist", "style"))
        aliases = ArtistAlias.objects.filter(key__in=artists).select_related("artist")
        self._artists = {alias.key: alias.artist for alias in aliases if alias.artist}
        self._artists |= {artist.key: artist for artist in Artist.objects.filter(key__in=artists)}
        self._styles = {style.key: style for style in Style.objects.filter(key__in=styles)}

    def artist(self, name: str, dates: str = "") -> Artist | None:
        if not (key := fold(name)):
            return None
        if key not in self._artists:
            self._artists[key] = Artist.objects.create(name=name, dates=dates)
        elif dates and not self._artists[key].dates:
            self._artists[key].dates = dates
            self._artists[key].save(update_fields=["dates"])
        return self._artists[key]

    def style(self, name: str) -> Style | None:
        if (key := fold(name)) and key not in self._styles:
            self._styles[key] = Style.objects.create(name=name)
        return self._styles.get(key)


def set_fields(painting: Painting, values: Values, names: Names, artist_dates: str = "") -> None:
    for name, value in values.items():
        if name == "artist":
            painting.artist = names.artist(value, artist_dates)
        elif name == "style":
            painting.style, painting.style_inferred = names.style(value), False
        elif name != "artist_dates":
            setattr(painting, name, value)
    if "artist_dates" in values and "artist" not in values and painting.artist:
        painting.artist.dates = values["artist_dates"]
        painting.artist.save(update_fields=["dates"])
    if painting.status == Painting.Status.HUNG and not painting.picture_id:
        painting.status = Painting.Status.DRAFT
    painting.index_text()


def save_all(paintings: Sequence[Painting]) -> None:
    """An upsert, which is many times quicker than `bulk_update`. The rows must be locked."""
    Painting.objects.bulk_create(paintings, update_conflicts=True, unique_fields=["id"], update_fields=_SAVED)
