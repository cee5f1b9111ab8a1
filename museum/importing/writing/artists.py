"""Finding, adding and correcting the artists whom a batch of rows names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Q

from museum import name_edits
from museum.importing.fields import Values
from museum.importing.writing.parts import Edit
from museum.importing.writing.shared_texts import set_text
from museum.lifespans import different_people
from museum.models import Artist, ArtistAlias, Painting
from museum.text import fold

_TEXTS = ("sort_name", "biography", "link")


class Artists:
    """There is one object for each artist, so that a row sees what the rows before it did."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        makers = [(edit.painting.pk, maker) for edit in edits for maker in edit.changes["makers"]]
        # The paintings that give each artist the same dates.
        self._dated: dict[tuple[int, str], list[int]] = defaultdict(list)
        for painting, maker in makers:
            if "id" in maker:
                self._dated[maker["id"], maker["dates"]].append(painting)
        keys = {fold(name) for name in {maker["name"] for _painting, maker in makers}}
        found = Artist.objects.filter(Q(key__in=keys) | Q(pk__in=[pk for pk, _dates in self._dated]))
        self._by_pk = {artist.pk: artist for artist in found.order_by("pk")}
        # Under each key, the artists and the dates that they went by. None is an artist whom a curator deleted.
        self._by_key: dict[str, list[tuple[Artist | None, str]]] = defaultdict(list)
        for artist in self._by_pk.values():
            self._by_key[artist.key].append((artist, ""))
        for alias in ArtistAlias.objects.filter(key__in=keys).select_related("artist").order_by("-pk"):
            successor = alias.artist and self._by_pk.setdefault(alias.artist.pk, alias.artist)
            self._by_key[alias.key].append((successor, alias.dates))
        self._new: list[Artist] = []

    def meant(self, maker: Values, edit: Edit) -> Artist | None:
        """The maker's artist, corrected as the maker says. None if a curator has deleted that name."""
        held: Values = next((each for each in edit.before.get("makers", []) if each["id"] == maker.get("id")), {})
        if artist := self._by_pk.get(maker.get("id", 0)):
            artist = self._corrected(artist, held, maker, edit) if held else artist
        else:
            artist = self._named(maker["name"], maker.get("dates", ""), edit, typed=edit.typed)
        for part in _TEXTS:
            if artist and maker.get(part, held.get(part, "")) != held.get(part, ""):
                replacing = getattr(artist, part) if edit.typed else held.get(part, "")
                edit.shared += set_text(artist, part, maker[part], replacing=replacing)
        return artist

    def save_new(self) -> None:
        # One at a time, the artists of 50,000 paintings take 10 seconds longer.
        for artist, slug in zip(self._new, Artist.free_slugs(artist.name for artist in self._new), strict=True):
            artist.slug = slug
        Artist.objects.bulk_create(self._new)

    def _named(self, name: str, dates: str, edit: Edit, *, typed: bool) -> Artist | None:
        key = fold(name)
        fitting = self._fitting(key, dates)
        if artist := next(filter(None, fitting), None):
            if dates and not artist.dates and self._are_free(artist, dates):
                edit.shared += set_text(artist, "dates", dates, replacing="")
            return artist
        if fitting and not typed:
            return None
        artist = Artist(name=name, key=key, dates=dates)
        if fitting:
            name_edits.save(artist)  # Ends the deletion.
        else:
            self._new.append(artist)
        self._by_key[key].insert(0, (artist, ""))
        return artist

    def _corrected(self, artist: Artist, held: Values, maker: Values, edit: Edit) -> Artist | None:
        """The artist with a new spelling or new dates, or the namesake whose dates these are."""
        name, dates = (
            maker[part] if maker[part] != held[part] else getattr(artist, part) for part in ("name", "dates")
        )
        if different_people(dates, artist.dates):
            namesake = next(filter(None, self._fitting(artist.key, dates)), None)
            if namesake != artist and (namesake or _has_other_paintings(artist, self._dated[artist.pk, dates])):
                return self._named(name, dates, edit, typed=True)
        dates = dates if self._are_free(artist, dates) else artist.dates
        if (name, dates) != (artist.name, artist.dates):
            artist.name, artist.dates = name, dates
            artist.save()
        return artist

    def _fitting(self, key: str, dates: str) -> list[Artist | None]:
        """The artists of this name whose dates do not rule them out."""
        return [
            artist
            for artist, old_dates in self._by_key[key]
            if not (dates and different_people(dates, old_dates or (artist.dates if artist else "")))
        ]

    def _are_free(self, artist: Artist, dates: str) -> bool:
        """No two artists have the same name and the same dates."""
        namesakes = (each for each, _dates in self._by_key[artist.key] if each and each.key == artist.key)
        return all(each is artist or each.dates != dates for each in namesakes)


def _has_other_paintings(artist: Artist, paintings: Iterable[int]) -> bool:
    theirs = Painting.objects.filter(Q(artist=artist) | Q(pk__in=artist.further_works.values("painting")))
    return theirs.exclude(pk__in=paintings).exists()
