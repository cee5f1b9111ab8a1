"""Changing who made paintings, and finding the artist whom a curator means."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from museum import bulk_edits
from museum.changes import changing_collection
from museum.importing.parsing.words import WORDS
from museum.lifespans import different_people
from museum.models import Artist, ArtistAlias, FurtherMaker, Painting
from museum.models.makers import LONGEST_ROLE, Maker
from museum.text import fold

_DATES_AFTER_NAME = re.compile(r"(\D+), (\D*\d\d.*)")


def set_makers(makers: Mapping[int, Iterable[Maker]]) -> None:
    """Give each painting, by id, these makers in this order. One that is repeated is listed once, with both roles."""
    led_by: dict[Maker | None, list[int]] = defaultdict(list)
    further = []
    for pk, listed in makers.items():
        distinct = _distinct(listed)
        led_by[distinct[0] if distinct else None].append(pk)
        further += [FurtherMaker(painting_id=pk, position=n, **each._asdict()) for n, each in enumerate(distinct[1:])]
    with changing_collection():
        for first, paintings in led_by.items():
            artist, qualifier, role = first or (None, "", "")
            for batch in bulk_edits.in_batches(paintings):
                bulk_edits.update(batch, artist=artist, artist_qualifier=qualifier, artist_role=role)
                FurtherMaker.objects.filter(painting__in=batch).delete()
        FurtherMaker.objects.bulk_create(further)


def _distinct(makers: Iterable[Maker]) -> list[Maker]:
    found: dict[object, Maker] = {}
    for maker in makers:
        first = found.setdefault(key := (maker.artist, maker.qualifier.casefold()), maker)
        if maker.role.casefold() not in first.role.casefold():
            found[key] = first._replace(role=", ".join(filter(None, [first.role, maker.role]))[:LONGEST_ROLE])
    return list(found.values())


def replace_artists(artists: Collection[int], replacements: Callable[[Maker], Iterable[Maker]]) -> list[int]:
    """Wherever one of these is a maker, their `replacements` take that place. Returns the paintings' ids."""
    with changing_collection():
        paintings = Painting.objects.made_by(*artists).only("artist", "artist_qualifier", "artist_role")
        locked = paintings.with_makers().order_by("pk").select_for_update(of=["self"])
        makers = {
            painting.pk: [
                new for old in painting.makers for new in (replacements(old) if old.artist.pk in artists else [old])
            ]
            for painting in locked.iterator(bulk_edits.BATCH)
        }
        set_makers(makers)
    return list(makers)


def name_and_dates(text: str) -> tuple[str, str]:
    """The two parts of "Jan Both, c. 1618–1652". A nationality goes with the dates."""
    if not (parts := _DATES_AFTER_NAME.fullmatch(text)):
        return text, ""
    name = parts[1].split(", ")
    end = next((at for at, part in enumerate(name) if at and fold(part) in WORDS["nations"]), len(name))
    return ", ".join(name[:end]), ", ".join([*name[end:], parts[2]])


def artists_meant(text: str) -> list[Artist]:
    """Those who have or had this name, and whose dates do not differ from any that follow it."""
    name, dates = name_and_dates(text)
    parts = text.split(", ")
    keys = {fold(", ".join(parts[: end + 1])) for end in range(len(parts))}
    candidates = list(Artist.objects.filter(key__in=keys))
    if exact := [artist for artist in candidates if artist.name_with_dates.split() == text.split()]:
        return exact[:1]
    named = [artist for artist in candidates if artist.key in (fold(name), fold(text))]
    if fitting := [artist for artist in named if not different_people(dates, artist.dates)]:
        return fitting
    aliases = (
        ArtistAlias.objects.filter(key__in={fold(name), fold(text)} - {""}).select_related("artist").order_by("-pk")
    )
    return [alias.artist for alias in aliases if alias.artist and not different_people(dates, alias.dates)][:1]
