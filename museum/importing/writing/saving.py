"""Setting a painting's fields from plain values, and saving many paintings at once."""

from collections import defaultdict
from collections.abc import Sequence

from museum import name_edits
from museum.importing.fields import Values
from museum.lifespans import different_people
from museum.models import Artist, ArtistAlias, Painting, Style, StyleAlias
from museum.text import fold

_SAVED = [field.name for field in Painting._meta.concrete_fields if not field.primary_key]


class Names:
    """Artists and styles by name, for a batch of changes. Good for one transaction: a curator may merge them later."""

    def __init__(self, batch: Sequence[tuple[Painting | None, Values]]) -> None:
        artists, styles = (
            {fold(values[name]) for _, values in batch if values.get(name)} for name in ("artist", "style")
        )
        # The paintings of each artist that are given the same new dates.
        self._redated: dict[tuple[int, str], list[int]] = defaultdict(list)
        for painting, values in batch:
            if painting and painting.artist and values.get("artist_dates"):
                self._redated[painting.artist.pk, values["artist_dates"]].append(painting.pk)
                artists.add(painting.artist.key)
        self._by_pk = {artist.pk: artist for artist in Artist.objects.filter(key__in=artists).order_by("pk")}
        # Under each key, the artists and the dates that they went by. None is an artist whom a curator deleted.
        self._artists: dict[str, list[tuple[Artist | None, str]]] = defaultdict(list)
        for artist in self._by_pk.values():
            self._artists[artist.key].append((artist, ""))
        for alias in ArtistAlias.objects.filter(key__in=artists).select_related("artist").order_by("-pk"):
            self._artists[alias.key].append((alias.artist and self._shared(alias.artist), alias.dates))
        aliases = StyleAlias.objects.filter(key__in=styles).select_related("style").order_by("pk")
        self._styles = {alias.key: alias.style for alias in aliases}
        self._styles |= {style.key: style for style in Style.objects.filter(key__in=styles)}

    def artist(self, name: str, dates: str = "", *, typed: bool = False) -> Artist | None:
        """A name that a curator deleted comes back only if a curator `typed` it."""
        if not fold(name):
            return None
        fitting = self._fitting(name, dates)
        if artist := next(filter(None, fitting), None):
            if dates and not artist.dates:
                artist.dates = dates
                artist.save(update_fields=["dates"])
            return artist
        if fitting and not typed:
            return None
        artist = Artist.objects.create(name=name, dates=dates)
        if fitting:
            name_edits.save(artist)  # Ends the deletion.
        self._artists[artist.key].insert(0, (self._shared(artist), ""))
        return artist

    def corrected(self, artist: Artist, name: str | None, dates: str | None) -> Artist | None:
        """The artist with a new spelling or new dates, or the namesake whose dates these are."""
        artist = self._shared(artist)
        if dates and different_people(dates, artist.dates):
            namesake = next(filter(None, self._fitting(artist.name, dates)), None)
            others = artist.paintings.exclude(pk__in=self._redated[artist.pk, dates])
            if namesake != artist and (namesake or others.exists()):
                return self.artist(name or artist.name, dates, typed=True)
        artist.name = name or artist.name
        if dates is not None and not Artist.objects.filter(key=artist.key, dates=dates).exists():
            artist.dates = dates
        artist.save()
        return artist

    def style(self, name: str, *, typed: bool = False) -> Style | None:
        if (key := fold(name)) and not self._styles.get(key) and (typed or key not in self._styles):
            self._styles[key] = name_edits.style_called(name)
        return self._styles.get(key)

    def _fitting(self, name: str, dates: str) -> list[Artist | None]:
        """The artists of this name whose dates do not rule them out."""
        return [
            artist
            for artist, old_dates in self._artists[fold(name)]
            if not different_people(dates, old_dates or (artist.dates if artist else ""))
        ]

    def _shared(self, artist: Artist) -> Artist:
        """One object for each artist, so that a row sees what the rows before it did."""
        return self._by_pk.setdefault(artist.pk, artist)


def set_fields(painting: Painting, values: Values, names: Names, *, typed: bool = False) -> None:
    """`typed` values are a curator's own, from an edited export. Subjects are for `BatchSubjects` to save."""
    for name, value in values.items():
        if name not in ("artist", "artist_dates", "style", "subjects"):
            setattr(painting, name, value)
    _set_artist(painting, values.get("artist"), values.get("artist_dates"), names, typed)
    if "style" in values:
        _set_style(painting, values["style"], names, typed)
    if painting.status == Painting.Status.PUBLISHED and not painting.picture_id:
        painting.status, painting.hidden_because = Painting.Status.DRAFT, Painting.HiddenBecause.NO_IMAGE


def _set_artist(painting: Painting, name: str | None, dates: str | None, names: Names, typed: bool) -> None:
    if painting.artist and (dates is not None if name is None else fold(name) == painting.artist.key):
        painting.artist = names.corrected(painting.artist, name, dates)
    elif name is not None:
        painting.artist = names.artist(name, dates or "", typed=typed)


def _set_style(painting: Painting, name: str, names: Names, typed: bool) -> None:
    style = names.style(name, typed=typed)
    if style and style.pk == painting.style_id and not painting.style_inferred and fold(name) == style.key:
        style.name = name
        style.save()
    painting.style, painting.style_inferred = style, False
    painting.style_removed |= typed and not style


def save_all(paintings: Sequence[Painting]) -> None:
    """The rows must be locked."""
    # With `bulk_update`, correcting 50,000 paintings takes three minutes in place of 20 seconds.
    Painting.objects.bulk_create(paintings, update_conflicts=True, unique_fields=["id"], update_fields=_SAVED)
