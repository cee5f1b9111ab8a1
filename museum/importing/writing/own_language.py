"""Fields whose own text is in another language than the catalogue's.

Such a text has a *copy* among its row's translations, by which pages know its language.
"""

from typing import Any

from django.db.models import Q

from museum.importing.fields import Values
from museum.importing.languages import OWN_FIELDS, key_of, split_key
from museum.importing.matching.translations import WRITTEN_IN
from museum.importing.writing.shared_texts import MODELS
from museum.models import Museum, Painting
from museum.models.names import Named
from museum.models.translations import Translatable

ROWS_AT_ONCE = 500


def edited_copies(painting: Painting, changes: Values, notes: Values) -> dict[str, str]:
    """What the copies of these fields become, by their keys. Left as they are, they would hide the changes.

    `notes` are its `imported` after the changes. A field that has changed its language leaves a translation behind.
    """
    return {
        key_of(field, code): changes[field]
        for field, code in notes.get(WRITTEN_IN, {}).items()
        if field in OWN_FIELDS
        and field in changes
        and "" != painting.translation(field, code) == getattr(painting, field)
    }


def keep_copies(instance: Painting, raw: bool, update_fields: Any, **signal_arguments: Any) -> None:
    """Before a painting is saved."""
    if raw or update_fields or not (instance.pk and instance.translations and WRITTEN_IN in instance.imported):
        return
    if stored := Painting.objects.filter(pk=instance.pk).first():
        texts = {field: getattr(instance, field) for field in OWN_FIELDS}
        for key, text in edited_copies(stored, texts, stored.imported).items():
            if instance.translation(*split_key(key)) == stored.translation(*split_key(key)):
                instance.set_translation(*split_key(key), text)


def keep_name_copies(instance: Named, raw: bool, update_fields: Any, **signal_arguments: Any) -> None:
    """Before a name is saved. "Baroque" may be no copy, but the French for "Baroque"."""
    if raw or update_fields or not (instance.pk and instance.translations):
        return
    if not (stored := type(instance)._default_manager.exclude(name=instance.name).filter(pk=instance.pk).first()):
        return
    for code in stored.translations:
        if stored.name == stored.translation("name", code) == instance.translation("name", code) and (
            stored.key == instance.key or stored.paintings.filter(_written_in(stored, code)).exists()
        ):
            instance.set_translation("name", code, instance.name)


def _written_in(named: Any, code: str) -> Q:
    """A name is in the language that its paintings' rows had it in."""
    return Q(**{f"imported__{WRITTEN_IN}__{named.painting_field}": code})


def follow_catalogue_language(instance: Museum, raw: bool, update_fields: Any, **signal_arguments: Any) -> None:
    """Before the museum is saved. A text keeps the language that it is known to be in, whatever the catalogue's is."""
    if raw or (update_fields and "catalogue_language" not in update_fields):
        return
    stored = Museum.objects.filter(pk=instance.pk).first()
    if not stored or (old := stored.languages.catalogue) == (new := instance.languages.catalogue):
        return
    _move_copies(Painting, Q(imported__has_key=WRITTEN_IN), old, new)
    for model in MODELS.values():
        paintings = Painting.objects.filter(_written_in(model, old))
        _move_copies(model, Q(pk__in=paintings.values(model.painting_field)) & ~Q(translations={}), old, new)


def _move_copies(model: Any, noted: Q, old: str, new: str) -> None:
    """Something is known of the language of the rows that are `noted`."""
    known = set(model.objects.filter(noted).values_list("pk", flat=True))
    ids = sorted(known.union(model.objects.filter(translations__has_key=new).values_list("pk", flat=True)))
    for start in range(0, len(ids), ROWS_AT_ONCE):
        changed = []
        for row in model.objects.filter(pk__in=ids[start : start + ROWS_AT_ONCE]):
            before, of_name = row.translations, {"name": old} if row.pk in known else {}
            written_in = row.imported.get(WRITTEN_IN, {}) if model is Painting else of_name
            for field in row.translated_fields:
                _move_copy(row, field, written_in.get(field, ""), old, new)
            changed += [row] if row.translations != before else []
        # `bulk_update` is several times slower.
        model.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=["translations"])


def _move_copy(row: Translatable, field: str, code: str, old: str, new: str) -> None:
    """`code` is the field's own language, where that is known."""
    own, in_new = getattr(row, field), row.translation(field, new)
    has_copy = any(row.translation(field, each) == own for each in row.translations)
    # A text that is translated into the new language is not in that language itself.
    if (code == old if code else in_new and not has_copy) and not row.translation(field, old):
        row.set_translation(field, old, own)
    if in_new == own and code in ("", new):
        row.set_translation(field, new, "")
