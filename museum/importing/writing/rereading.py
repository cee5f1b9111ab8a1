"""Paintings that an earlier release imported. It read less of a row, so a row may say more without having changed."""

from collections.abc import Callable

from museum.importing.fields import DERIVED, SHARED_MAKER_PARTS, TEXT_FIELDS, Values
from museum.importing.matching.readings import READ_IN_FULL, may_be_same_cell, names_all
from museum.importing.matching.rows import ImportRow
from museum.importing.parsing.artists import read_makers
from museum.importing.writing.outcomes import Outcome
from museum.text import fold


def is_first_rereading(row: ImportRow, last: Values) -> bool:
    """A sheet that gives only some of the label, such as one of descriptions, is not the file that was read before."""
    label = last.keys() & {"title", "artist", "date"}
    return READ_IN_FULL not in last and bool(label) and label <= row.values.keys()


def curators_fields(said: Values, last: Values, current: Callable[[str], object]) -> set[str]:
    """Those among the `said` that a curator has edited, and that the row may well have said all along."""

    def is_edited(name: str) -> bool:
        return _or_none(current(name)) != _or_none(last.get(name))

    def may_be_unchanged(name: str) -> bool:
        return name not in TEXT_FIELDS or name not in said or may_be_same_cell(last.get(name, ""), said[name])

    kept = {name for name in said if is_edited(name) and may_be_unchanged(name)}
    for wording, derived in DERIVED.items():
        group = {wording, *derived.names}
        kept = kept | group if any(map(is_edited, group)) and may_be_unchanged(wording) else kept - group
    return kept


def _or_none(value: object) -> object:
    return None if value == "" else value


def as_maker(values: Values) -> Values:
    """From the two fields in which earlier releases noted a painting's one maker."""
    return {part: values[name] for part, name in (("name", "artist"), ("dates", "artist_dates")) if name in values}


def makers_last_said(outcome: Outcome, given: list[Values], current: list[Values]) -> list[Values]:
    """What a source said last time, where that was noted as one text, such as "A; B" or "Workshop of A".

    A cell that is merely read better now counts as unchanged, so it splits no name and undoes no correction.
    """
    last = outcome.last
    text, names = last.get("artist", ""), [fold(maker["name"]) for maker in current]
    unchanged = [{part: said for part, said in maker.items() if part not in SHARED_MAKER_PARTS} for maker in given]
    if not text:
        return unchanged if current and outcome.rereads else []
    if [fold(maker["name"]) for maker in given] == [fold(text)]:
        return [as_maker(last)]
    reread = [maker.as_values() for maker in read_makers(text)]
    if names == [fold(text)]:
        return unchanged if _is_same_cell(text, reread, given, outcome.row) else [as_maker(last)]
    if names_all(text, given) or may_be_same_cell(text, " ".join(maker["name"] for maker in given)):
        return unchanged
    return reread if len(reread) > 1 else [as_maker(last)]


def _is_same_cell(text: str, reread: list[Values], given: list[Values], row: ImportRow) -> bool:
    """Not if the file has dropped a maker or a qualifier, or if the text is one plain name that is now read better."""
    # A sitter or a former owner is now kept in a label field.
    makers = [maker for maker in reread if not names_all(" ".join(row.labels.values()), [maker])]
    before, after = ({fold(maker.get("qualifier", "")) for maker in each} - {""} for each in (makers, given))
    is_joint = len(given) > 1 or len(reread) > 1 or ";" in text or bool(after)
    return bool(given) and is_joint and names_all(text, given) and len(makers) <= len(given) and before <= after
