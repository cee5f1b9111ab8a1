"""What a column's cells look like, which settles a heading that leaves doubt."""

import re

from museum.dimensions import read_dimensions
from museum.importing.fields import WORDS_ONLY
from museum.importing.parsing.columns import Sheet, is_address, is_image, plain_year
from museum.importing.parsing.statuses import read_answer
from museum.importing.parsing.terms import is_on_view, is_room, terms_in
from museum.importing.parsing.words import WORDS
from museum.text import fold

# A time of day marks when the record was made, not the painting.
_TIMESTAMP = re.compile(r"\d[T ](?!00:00)\d\d:\d\d")
_RECENT_DAY = re.compile(r"(199\d|20\d\d)-\d\d-\d\d|\d\d?[./]\d\d?[./](199\d|20\d\d)")
_IMAGE_WORD = re.compile(r"image|img|photo|foto|picture|file|bild|afbeelding|immagin|thumb|media")
_NUMBERS = re.compile(r"\d+(?: ?[|;,] ?\d+)*")
_LIFE = re.compile(r"(\d{4}) ?[-–] ?(\d{4})")
# What a program calls a collection, which credits nobody.
_SLUG = re.compile(r"[a-z\d_-]+")


def looks_right(field: str, values: list[str], *, weak: bool) -> bool:
    def share(looks: list[bool]) -> float:
        return sum(looks) / len(looks)

    match field:
        case "source_url":
            return share([is_address(value) and not is_image(value) for value in values]) > 0.5
        case "date":
            return share([bool(_TIMESTAMP.search(value)) for value in values]) <= 0.5
        case "year_from" | "year_to":
            return share([plain_year(value) is not None for value in values]) > 0.5
        case "image":
            # Names without a suffix will do, but not a column of "yes" and "no".
            named = not weak and len(set(values)) > len(values) / 2 and not _are_answers(values)
            return named or share([is_address(value) or is_image(value) for value in values]) > 0.5
        case "ref" if weak:
            # A query of Wikidata repeats a painting for each of its makers and styles.
            return len(set(values)) > 0.9 * len(values) or all("/entity/Q" in value for value in values)
        case "credit" if weak and share([bool(_SLUG.fullmatch(value)) for value in values]) > 0.5:
            return False
        case "object_type" if weak:
            # No list knows every andiron and beaker, so a few cells that are nothing but a type will do too.
            known, keys = WORDS["object_types"], list(map(fold, values))
            hinted = share([not known.isdisjoint(key.split()) for key in keys])
            return hinted > 0.3 or share([key in known for key in keys]) > 0.1
        case "object_type" if share([bool(terms_in(value, "record_types")) for value in values]) < 0.5:
            return False
        case "room" if weak:
            return share([is_room(value) for value in values]) > 0.5
        case "on_view":
            return share([is_on_view(value) is not None for value in values]) > 0.5
        case "inscriptions":
            return not _are_answers(values)
        case "dimensions" if weak:
            return share([read_dimensions(value, 1)[0] is not None for value in values]) > 0.5
    if field in WORDS_ONLY or (field == "title" and weak):
        return (
            share([bool(_NUMBERS.fullmatch(value)) or is_address(value) or is_image(value) for value in values]) <= 0.5
        )
    return True


def _are_answers(values: list[str]) -> bool:
    return all(read_answer(value) is not None or value in ("valid", "invalid") for value in values)


def are_recent_days(values: list[str]) -> bool:
    """A "Date created" full of these is more likely the record's than the painting's."""
    return bool(values) and all(_RECENT_DAY.match(value) for value in values)


def are_lives(values: list[str]) -> bool:
    """No painting takes twenty years, and no life runs from 1600 to 1699."""
    spans = [(int(life[1]), int(life[2])) for life in map(_LIFE.search, values) if life]
    return 2 * sum(
        last - first > 20 and bool(first % 25 > 1 or last % 25 not in (0, 24)) for first, last in spans
    ) > len(values)


def holds_images(sheet: Sheet, column: int) -> bool:
    values, named = sheet.values(column), _IMAGE_WORD.search(fold(sheet.heading(column)))
    return sum(is_image(value) or bool(named and is_address(value)) for value in values) > len(values) / 2
