"""Keys and search text keep their vowel signs, people who were filed as one are parted, and aliases get addresses."""

import re
import secrets
from collections import defaultdict
from typing import Any

from django.db import migrations

from museum.lifespans import different_people
from museum.text import fold, slug_of


def refold_names(apps: Any, schema_editor: Any) -> None:
    artist, alias, style, painting = (
        apps.get_model("museum", name) for name in ("Artist", "ArtistAlias", "Style", "Painting")
    )
    for model in artist, style:
        _refold_keys(model)
    _give_aliases_addresses(artist, alias)
    _part_artists(artist, painting)
    _refold_search_text(painting)


def _refold_keys(model: Any) -> None:
    for pk, name, key in list(model.objects.values_list("pk", "name", "key")):
        # Two spellings that come to share a key stay apart until a curator merges them.
        if fold(name) != key and not model.objects.filter(key=fold(name)).exists():
            model.objects.filter(pk=pk).update(key=fold(name))


def _give_aliases_addresses(artist_model: Any, alias_model: Any) -> None:
    taken = set(artist_model.objects.values_list("slug", flat=True))
    for alias in alias_model.objects.order_by("pk"):
        alias.key, slug = fold(alias.name), slug_of(alias.name)
        alias.slug = "" if slug in taken else slug
        taken.add(slug)
        alias.save()


def _part_artists(artist_model: Any, painting_model: Any) -> None:
    """Each painting remembers the name and the dates that its source gave."""
    given: dict[int, dict[tuple[str, str], list[int]]] = defaultdict(lambda: defaultdict(list))
    for pk, artist, said in painting_model.objects.order_by("pk").values_list("pk", "artist", "imported").iterator():
        if artist and said.get("artist"):
            given[artist][said["artist"], said.get("artist_dates", "")].append(pk)
    for pk, labels in given.items():
        if len(labels) < 2:
            continue
        artist = artist_model.objects.get(pk=pk)
        # If no row agrees with the artist, a curator has corrected the name or the dates.
        if not any(_is(artist, *label) for label in labels):
            continue
        for (name, dates), paintings in labels.items():
            if _without_marks(name) == _without_marks(artist.name) and not _is(artist, name, dates):
                other = _artist_for(artist_model, name, dates)
                painting_model.objects.filter(pk__in=paintings).update(artist=other)


def _is(artist: Any, name: str, dates: str) -> bool:
    return fold(name) == fold(artist.name) and not different_people(dates, artist.dates)


def _without_marks(name: str) -> list[str]:
    return re.findall(r"\w+", fold(name))


def _artist_for(model: Any, name: str, dates: str) -> Any:
    for artist in model.objects.filter(key=fold(name)):
        if _is(artist, name, dates):
            return artist
    slug = f"{slug_of(name)}-{secrets.token_hex(3)}".lstrip("-")
    return model.objects.create(name=name, key=fold(name), dates=dates, slug=slug)


def _refold_search_text(model: Any) -> None:
    changed = []
    for pk, title, genre, description, stored in model.objects.values_list(
        "pk", "title", "genre", "description", "search_text"
    ).iterator():
        if (text := f" {fold(title)}\n {fold(f'{genre} {description}')}") != stored:
            changed.append(model(pk=pk, search_text=text))
    model.objects.bulk_update(changed, ["search_text"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("museum", "0002_aliases_and_namesakes")]

    operations = [migrations.RunPython(refold_names)]
