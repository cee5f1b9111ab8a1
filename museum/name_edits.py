"""Merging, renaming and deleting artists, styles and subjects, so that imports and jobs do not bring them back."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from museum import bulk_edits, maker_edits
from museum.changes import announce_change, changing_collection
from museum.models import Artist, ArtistAlias, Painting, SplitName, Style, StyleAlias, Subject, SubjectAlias
from museum.models.paintings import PaintingQuerySet
from museum.text import fold

Name = Artist | Style | Subject
Term = TypeVar("Term", Style, Subject)


def paintings_of(row: Name) -> PaintingQuerySet:
    if isinstance(row, Artist):
        return Painting.objects.made_by(row.pk)
    return Painting.objects.filter(**{row.painting_field: row})


def merge(survivor: Name, others: Iterable[Name]) -> None:
    """The others' paintings, spellings and addresses become the survivor's."""
    with changing_collection():
        for other in (row for row in others if row != survivor):
            paintings = paintings_of(other)
            if isinstance(survivor, Artist) and isinstance(other, Artist):
                maker_edits.replace_artists({other.pk}, lambda maker: [maker._replace(artist=survivor)])
                inherit(survivor, other)
            elif isinstance(survivor, Style) and isinstance(other, Style):
                survivor.keywords = ", ".join(filter(None, [survivor.keywords, other.keywords]))
                join_texts(survivor, other, "introduction")
                bulk_edits.update(paintings, style=survivor)
            elif isinstance(survivor, Subject):
                bulk_edits.set_subject(paintings, survivor)
                announce_change(paintings.values_list("pk", flat=True))
            for code in other.translations:
                survivor.set_translation(
                    "name", code, survivor.translation("name", code) or other.translation("name", code)
                )
            other.aliases.update(**{other.kind: survivor})
            _add_alias(other, survivor, other.slug)
            other.delete()
        survivor.save()


def inherit(heir: Artist, other: Artist) -> None:
    """Give the heir what only the other has, and both biographies. The caller saves the heir and deletes the other."""
    join_texts(heir, other, "biography")
    heir.link, heir.sort_name = heir.link or other.link, heir.sort_name or other.sort_name
    if not Artist.objects.filter(key=heir.key, dates=other.dates).exclude(pk=other.pk).exists():
        heir.dates = heir.dates or other.dates


def join_texts(heir: Name, other: Name, field: str) -> None:
    """Give the heir both texts, in each language."""
    own, further = getattr(heir, field), getattr(other, field)
    setattr(heir, field, both_texts(own, further))
    for code in other.translations:
        first, second = heir.translation(field, code), other.translation(field, code)
        # Two translations of one text would say it twice.
        heir.set_translation(field, code, first if first and further and further in own else both_texts(first, second))


def both_texts(first: str, second: str) -> str:
    """As two paragraphs, unless one holds the other."""
    if second in first:
        return first
    return second if first in second else f"{first}\n\n{second}"


def save(row: Name) -> None:
    """Save a curator's new or edited name. What it was called before still leads to it."""
    before = type(row).objects.filter(pk=row.pk).first() if row.pk else None
    row.save()
    row.aliases.model.objects.filter(key=row.key, **{row.kind: None}).delete()
    if isinstance(row, Artist):
        SplitName.objects.filter(key=row.key).delete()
    if before and _spelling(before) != _spelling(row):
        _add_alias(before, row)


def delete(rows: Iterable[Name]) -> None:
    """Imports leave out a deleted name that paintings had, until a curator adds it again."""
    rows = list(rows)
    with changing_collection():
        for row in rows:
            if paintings_of(row).exists():
                _add_alias(row, None)
                row.aliases.update(slug="", **{row.kind: None})
        for artists in bulk_edits.batches([row.pk for row in rows if isinstance(row, Artist)]):
            maker_edits.replace_artists(set(artists), lambda maker: [])
        for row in rows:
            if isinstance(row, Style):
                bulk_edits.set_style(paintings_of(row), None)
            elif isinstance(row, Subject):
                announce_change(row.paintings.values_list("pk", flat=True))
            row.delete()


def artist_called(text: str) -> Artist:
    """`text` is a name, with or without dates after it. An artist whom the museum lacks is added."""
    if meant := maker_edits.artists_meant(text):
        return meant[0]
    name, dates = maker_edits.name_and_dates(text)
    save(artist := Artist(name=name, dates=dates))
    return artist


def style_called(name: str) -> Style:
    return _called(Style, name)


def subject_called(name: str) -> Subject:
    return _called(Subject, name)


def _called(model: type[Term], name: str) -> Term:
    """The one that has or had this name; failing that, a new one."""
    key = fold(name)
    row = model.objects.filter(key=key).first() or model.objects.filter(aliases__key=key).first()
    if not row:
        save(row := model(name=name))
    return row


def deleted_names(names: Collection[tuple[str, str]]) -> list[str]:
    """Which of these a curator has deleted. Each is "artist", "style" or "subject", and a name."""
    aliases: dict[str, Any] = {"artist": ArtistAlias, "style": StyleAlias, "subject": SubjectAlias}
    deleted = {(kind, alias.key) for kind, model in aliases.items() for alias in model.objects.filter(**{kind: None})}
    return sorted({name for kind, name in names if (kind, fold(name)) in deleted})


def _spelling(row: Name) -> dict[str, str]:
    return {"key": row.key} | ({"dates": row.dates} if isinstance(row, Artist) else {})


def _add_alias(old: Name, new: Name | None, slug: str = "") -> None:
    """It replaces earlier aliases of that spelling, except those that hold an address."""
    old.aliases.model.objects.filter(slug="", **_spelling(old)).delete()
    old.aliases.model.objects.create(name=old.name, slug=slug, **_spelling(old), **{old.kind: new})
