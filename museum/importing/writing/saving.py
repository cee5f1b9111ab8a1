"""Writing plain values and parts to many paintings at once."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from django.utils.translation import gettext_noop

from museum.importing.fields import Values
from museum.importing.languages import museums_languages
from museum.importing.writing.labels import Labels
from museum.importing.writing.makers import Makers
from museum.importing.writing.name_translations import NameTranslations
from museum.importing.writing.parts import Edit, Part
from museum.importing.writing.pictures import Pictures
from museum.importing.writing.styles import Introductions, Styles
from museum.importing.writing.subjects import Subjects
from museum.importing.writing.translations import Translations
from museum.languages import gettext_in
from museum.models import Painting

# An introduction follows its style, a translation its name, and a label what it gives up to a translation.
_PARTS: tuple[type[Part], ...]
_PARTS = Makers, Styles, Introductions, Subjects, NameTranslations, Translations, Labels, Pictures
PART_NAMES = frozenset(part.name for part in _PARTS)
_SAVED = [field.name for field in Painting._meta.concrete_fields if not field.primary_key]


class Parts:
    """Every part, for one batch of paintings."""

    def __init__(self, paintings: Collection[Painting | None]) -> None:
        self._by_name = {part.name: part(paintings) for part in _PARTS}

    def __iter__(self) -> Iterator[Part]:
        return iter(self._by_name.values())

    @cached_property
    def untitled(self) -> str:
        return gettext_in(museums_languages().catalogue, gettext_noop("Untitled"))

    def values_of(self, painting: Painting, names: Iterable[str]) -> Values:
        """What these fields and parts hold."""
        parts = self._by_name
        return {name: parts[name].of(painting) if name in parts else getattr(painting, name) for name in names}


def save_edits(edits: Sequence[Edit]) -> None:
    """The rows of the paintings that exist must be locked."""
    for edit in edits:
        for name in edit.changes.keys() - PART_NAMES:
            setattr(edit.painting, name, edit.changes[name])
    paintings = [edit.painting for edit in edits]
    changed = {part: some for part in Parts(paintings) if (some := [e for e in edits if part.name in e.changes])}
    for part, some in changed.items():
        part.assign(some)
    existing = [painting for painting in paintings if painting.pk]
    Painting.objects.bulk_create([painting for painting in paintings if not painting.pk])
    # With `bulk_update`, correcting 50,000 paintings takes three minutes in place of 20 seconds.
    Painting.objects.bulk_create(existing, update_conflicts=True, unique_fields=["id"], update_fields=_SAVED)
    for part, some in changed.items():
        part.save(some)
