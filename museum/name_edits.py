"""Merging, renaming and deleting artists and styles, in such a way that imports and jobs do not bring them back."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

from museum import bulk_edits
from museum.changes import changing_collection
from museum.models import Artist, ArtistAlias, Painting, Style, StyleAlias
from museum.text import fold

Name = Artist | Style


def merge(survivor: Name, others: Iterable[Name]) -> None:
    """The others' paintings, spellings and addresses become the survivor's."""
    relation = str(survivor._meta.model_name)
    with changing_collection():
        for other in others:
            if other.pk == survivor.pk:
                continue
            if isinstance(survivor, Artist) and isinstance(other, Artist):
                survivor.dates = survivor.dates or other.dates
            elif isinstance(survivor, Style) and isinstance(other, Style):
                survivor.keywords = ", ".join(filter(None, [survivor.keywords, other.keywords]))
            bulk_edits.update(other.paintings.all(), **{relation: survivor})
            other.aliases.update(**{relation: survivor})
            _add_alias(other, survivor, other.slug)
            other.delete()
        survivor.save()


def save(row: Name) -> None:
    """Save a curator's new or edited name. What it was called before still leads to it."""
    before = type(row).objects.filter(pk=row.pk).first() if row.pk else None
    row.save()
    _aliases(row).filter(key=row.key, **{str(row._meta.model_name): None}).delete()
    if before and _identity(before) != _identity(row):
        _add_alias(before, row)


def delete(rows: Iterable[Name]) -> None:
    """A name that is taken off paintings stays off, until a curator adds it again."""
    with changing_collection():
        for row in rows:
            if row.paintings.exists():
                _add_alias(row, None)
                row.aliases.update(slug="", **{str(row._meta.model_name): None})
            if isinstance(row, Style):
                bulk_edits.set_style(Painting.objects.filter(style=row), None)
            row.delete()


def style_called(name: str) -> Style:
    """The style that has or had this name; failing that, a new one."""
    key = fold(name)
    style = Style.objects.filter(key=key).first() or Style.objects.filter(aliases__key=key).first()
    if not style:
        save(style := Style(name=name))
    return style


def deleted_names(names: Collection[tuple[str, str]]) -> list[str]:
    """Which of these a curator has deleted. Each is "artist" or "style", and a name."""
    deleted = {("artist", key) for key in ArtistAlias.objects.filter(artist=None).values_list("key", flat=True)}
    deleted |= {("style", key) for key in StyleAlias.objects.filter(style=None).values_list("key", flat=True)}
    return sorted({name for kind, name in names if (kind, fold(name)) in deleted})


def _identity(row: Name) -> dict[str, str]:
    return {"key": row.key} | ({"dates": row.dates} if isinstance(row, Artist) else {})


def _aliases(row: Name) -> QuerySet[Any]:
    return ArtistAlias.objects.all() if isinstance(row, Artist) else StyleAlias.objects.all()


def _add_alias(old: Name, new: Name | None, slug: str = "") -> None:
    # A name stands for what it was last given to. An address is never given up.
    _aliases(old).filter(slug="", **_identity(old)).delete()
    _aliases(old).create(name=old.name, slug=slug, **_identity(old), **{str(old._meta.model_name): new})
