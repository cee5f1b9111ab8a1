"""A record's values, as the museum would store them."""

from museum.importing.fields import DERIVED, LONGEST, TEXT_FIELDS, Values
from museum.importing.parsing.artists import read_artist
from museum.importing.parsing.columns import is_address
from museum.importing.records import Record
from museum.importing.tables.cells import one_line, tidy


def values_of(record: Record) -> Values:
    """The record's values as the museum would hold them. Fields that it does not speak of are left out."""
    values: Values = {name: tidy(text) for name in TEXT_FIELDS if (text := getattr(record, name)) is not None}
    if not record.export_key:
        _normalise(values)
    elif values.get("artist") and "artist" not in record.export_key.untouched:
        values["artist"], dates = read_artist(values["artist"])
        # An untouched cell of dates describes the artist whose name was replaced.
        if dates or "artist_dates" in record.export_key.untouched:
            values["artist_dates"] = dates
    for name in LONGEST.keys() & values.keys():
        values[name] = values[name][: LONGEST[name]]
    if values.get("source_url") and not is_address(values["source_url"]):
        values["source_url"] = ""
    if not values.get("title"):
        values.pop("title", None)
    for wording, derived in DERIVED.items():
        numbers = {name: getattr(record, name) for name in derived.names}
        given = [number for number in numbers.values() if number is not None]
        if given and all(abs(number) < 32_000 for number in given):
            values |= numbers
        elif wording in values:
            values |= derived.values(values[wording])
    if record.visibility:
        values["status"] = record.visibility.status
    return values


def _normalise(values: Values) -> None:
    if "title" in values:
        values["title"] = one_line(values["title"])
    if values.get("artist"):
        values["artist"], dates = read_artist(values["artist"])
        values["artist_dates"] = values.get("artist_dates") or dates
    if dates := values.get("artist_dates", ""):
        # With several artists, whose dates they are cannot be told.
        values["artist_dates"] = "" if "|" in dates or ") (" in dates else one_line(dates).strip("()")
    if values.get("style"):
        values["style"] = one_line(values["style"].replace(";", "|").split("|")[0]).rstrip(".")
