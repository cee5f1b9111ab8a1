"""Texts of an artist, a style or a subject, and so of all their paintings. Many rows may each give one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from museum.importing.languages import split_key
from museum.models import Artist, Style, Subject

MODELS: dict[str, Any] = {model.kind: model for model in (Artist, Style, Subject)}


class SharedEdit(NamedTuple):
    row: Artist | Style | Subject
    # Or a translation's key.
    field: str
    old: str
    new: str

    def as_json(self) -> list[Any]:
        return [self.row.kind, self.row.pk, self.field, self.old, self.new]


def may_correct(new: str, last: str | None, current: str) -> bool:
    """A source fills what is empty and corrects what it gave. It clears nothing, and overrules nobody."""
    return bool(new) and new != last and current in ("", last)


def set_text(row: Artist | Style, field: str, new: str, *, replacing: str) -> list[SharedEdit]:
    """Unless an earlier row has just given it another."""
    old = getattr(row, field)
    if old == new or old not in ("", replacing):
        return []
    setattr(row, field, new)
    if row.pk:
        row.save(update_fields=[field])
    return [SharedEdit(row, field, old, new)]


def take_back(edits: Iterable[list[Any]]) -> None:
    """Each is a `SharedEdit.as_json`. A text that has been edited since stays."""
    for kind, pk, field, old, new in edits:
        rows = MODELS[kind].objects.filter(pk=pk)
        if all(translated := split_key(field)):
            if (row := rows.first()) and row.translation(*translated) == new:
                row.set_translation(*translated, old)
                rows.update(translations=row.translations)
            continue
        row = rows.filter(**{field: new}).first()
        # Namesakes are told apart by their dates.
        if row and not (field == "dates" and Artist.objects.filter(key=row.key).count() > 1):
            set_text(row, field, old, replacing=new)
