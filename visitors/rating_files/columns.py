"""Finding the user, item and rating among the columns of a file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from pathlib import Path

from museum.importing.parsing.headings import WEAK_RANK, ranked_field
from museum.importing.records import ImportRefused
from museum.importing.tables import Row, read_table
from museum.text import fold

USER, ITEM, RATING = "user", "item", "rating"
# Only an export has it, and only for a ref that several sources share.
SOURCE = "item_source"
TIME = "timestamp"

# Best first, for a file that has several. Each may also be followed by "id" or the like.
_NAMES = {
    USER: """user visitor rater participant respondent subject reviewer customer member person uid username
        utilisateur visiteur benutzer nutzer besucher teilnehmer gebruiker bezoeker usuario visitante utente""",
    ITEM: """item painting artwork ref work object movie product stimulus image picture iid book
        oeuvre tableau peinture werk gemalde bild objekt schilderij kunstwerk obra pintura cuadro opera dipinto id""",
    RATING: """rating ratings score stars rate vote grade liking preference value response
        note evaluation bewertung beoordeling waardering cijfer valoracion puntuacion calificacion voto valutazione""",
    SOURCE: "itemsource",
}
_TIMES = """timestamp updatedat ratedat datetime submittedat createdat unixtime time date ts
    horodatage horodateur zeitstempel tijdstempel datum marcatemporal fecha data"""
_RANKS = {name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())}
_DECORATED = re.compile(r"(?:id)?(.+?)(?:id|ref|no|nr|number|code|key|token|float|\d)*")
_ROWS_SAMPLED = 20


@dataclass(frozen=True)
class Columns:
    places: dict[str, int]
    # A row with more filled cells than this has a stray separator.
    width: int
    rows: Iterator[Row]


def find_columns(path: Path, wanted: tuple[str, ...]) -> Columns:
    """By their headings or, in a file without any, in the order wanted."""
    table = read_table(path, lambda cell: _role(cell) is not None)
    first = list(islice(table.rows, _ROWS_SAMPLED))
    header, rows = table.header, chain(first, table.rows)
    if first and all(len(cells) == 1 for _, cells in first) and "::" in first[-1][1][0]:
        # MovieLens separates its columns so.
        header = header[0].split("::") if header else []
        rows = chain((number, cells[0].split("::")) for number, cells in rows)
    if header:
        names = [fold(heading).replace(" ", "").removesuffix("float") for heading in header]
        time = next(({TIME: names.index(name)} for name in _TIMES.split() if name in names), {})
        return Columns(_places(header, wanted, path) | time, len(header), rows)
    return _by_position(rows, wanted, path)


def _role(heading: str) -> tuple[str, float] | None:
    name = fold(heading[:120]).replace(" ", "")
    bare = _DECORATED.fullmatch(name)
    if name in _RANKS:
        return _RANKS[name]
    # "user_id" and "Rating (1-5)" are headings, but "user7" and "painting12" are values.
    if not bare or (name[-1].isdigit() and not heading.endswith((")", "]"))):
        return None
    if bare[1] not in _RANKS:
        # A catalogue's name for a ref, though not one as vague as "No", which may number the rows.
        found = ranked_field(heading)
        return (ITEM, len(_RANKS)) if found and found[0] == "ref" and found[1] < WEAK_RANK else None
    role, rank = _RANKS[bare[1]]
    if name.rstrip("0123456789") == bare[1]:
        return role, rank
    # "Painting ID" is surer than "Painting", which may be the title. "Rating ID" numbers the rows.
    return None if role == RATING and name.endswith("id") else (role, rank - 0.5)


def _places(header: list[str], wanted: tuple[str, ...], path: Path) -> dict[str, int]:
    roles = [_role(heading) for heading in header]
    places = {}
    for role in (*wanted, SOURCE):
        ranked = sorted((found[1], place) for place, found in enumerate(roles) if found and found[0] == role)
        if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
            one, other = (header[place] for _, place in ranked[:2])
            raise ImportRefused(f"In {path.name}, both {one!r} and {other!r} could be the {role}. Rename one of them.")
        if ranked:
            places[role] = ranked[0][1]
    if missing := [role for role in wanted if role not in places]:
        raise ImportRefused(
            f"{path.name} has no {' or '.join(missing)} column: its headings are {', '.join(map(repr, header)):.200}. "
            f"It needs the columns {', '.join(wanted)}."
        )
    return places


def _by_position(rows: Iterator[Row], wanted: tuple[str, ...], path: Path) -> Columns:
    rows = dropwhile(lambda row: len(row[1]) - row[1].count("") < 2, rows)  # A title.
    first = list(islice(rows, _ROWS_SAMPLED))
    width = min((len(cells) for _, cells in first), default=0)
    # A short fourth column is no timestamp: it may be the rating, or what follows its decimal comma.
    doubtful = RATING in wanted and any(0 < len(cells[3]) < 4 for _, cells in first if len(cells) > 3)
    if not first or len(first[0][1]) < len(wanted) or doubtful:
        raise ImportRefused(f"The columns of {path.name} are not clear. Give it the headings {', '.join(wanted)}.")
    places = {role: place for place, role in enumerate(wanted)}
    if width > 3 and RATING in wanted:
        places[TIME] = 3
    return Columns(places, max(width, len(first[0][1])), chain(first, rows))
