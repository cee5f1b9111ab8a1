"""What is left to translate, and translating many rows at once."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Count, F, Q, QuerySet
from django.db.models.fields.json import HasKey, KeyTextTransform, KeyTransform

from museum.changes import announce_change
from museum.languages import Languages, default_code
from museum.models import Painting
from museum.models.translations import OwnTexts, Translatable

# The fields whose texts repeat over many paintings. Each distinct text is translated once.
SHARED = ("date", "genre", "medium")
# A date that has none of these, such as "1650–52", is the same in every language.
_WORDS = "[^0-9 ,./()?–—-]"


@dataclass(frozen=True)
class Kind:
    """A kind of text: one field of one model."""

    model: type[Translatable]
    name: str

    @property
    def field(self) -> Any:
        return self.model._meta.get_field(self.name)

    @property
    def is_shared(self) -> bool:
        return self.model is Painting and self.name in SHARED

    def needs_translation(self, text: str) -> bool:
        if self.name in self.model.proper_names or text in ("", self.field.get_default()):
            return False
        return not self.is_shared or bool(re.search(_WORDS, text))

    def wanted_in(self, code: str, languages: Languages) -> Q:
        """The rows whose text `needs_translation`, and is in another language."""
        wanted = ~Q(**{f"{self.name}__in": {"", self.field.get_default()}})
        if issubclass(self.model, OwnTexts):
            return wanted & ~Q(written_in__in=[code, ""] if code == default_code() else [code])
        if code == languages.catalogue:
            return Q(pk=0)
        return wanted & Q(**{f"{self.name}__regex": _WORDS}) if self.is_shared else wanted

    def translated_into(self, code: str) -> Q:
        # Spelt out, since Lithuanian's code is also a lookup. `HasKey` is null for a row without the language.
        return Q(HasKey(F("translations"), code), HasKey(KeyTransform(code, "translations"), self.name))

    def lacking(self, code: str, languages: Languages) -> Q:
        return ~self.translated_into(code) & self.wanted_in(code, languages)

    def count(self, among: Q) -> Count:
        return Count(self.name, filter=among, distinct=self.is_shared)

    def translation(self, code: str) -> KeyTextTransform:
        return KeyTextTransform(self.name, KeyTransform(code, "translations"))

    def translations_by_text(self, rows: QuerySet[Any], code: str) -> dict[str, Counter[str]]:
        """For each distinct text, how many rows have each translation of it. Those that have none count under ""."""
        groups = rows.order_by().values_list(self.name, self.translation(code)).annotate(Count("pk"))
        found: dict[str, Counter[str]] = {}
        for text, translation, count in groups:
            found.setdefault(text, Counter())[str(translation or "")] += count
        return found

    def usual_translation(self, text: str, code: str) -> str:
        rows = self.model._default_manager.filter(**{self.name: text})
        return commonest(self.translations_by_text(rows, code).get(text, Counter())) if text else ""

    def translate(self, rows: QuerySet[Any], code: str, text: str) -> list[int]:
        """Call it in a transaction. Returns the ids of the rows that changed."""
        changed, column = {}, self.model._meta.get_field("translations")
        for row in rows.only("translations").order_by("pk").select_for_update():
            if row.translation(self.name, code) != text:
                row.set_translation(self.name, code, text)
                changed[row.pk] = column.get_db_prep_save(row.translations, connection)
        # `bulk_update` is several times slower for a medium that thousands of paintings have.
        with connection.cursor() as cursor:
            update = f"UPDATE {self.model._meta.db_table} SET translations = %s WHERE {self.model._meta.pk.column} = %s"
            cursor.executemany(update, [(translations, pk) for pk, translations in changed.items()])
        if changed:
            announce_change(changed if self.model is Painting else ())
        return list(changed)


def commonest(translations: Counter[str]) -> str:
    return max(sorted(filter(None, translations)), key=translations.__getitem__, default="")


def kinds_of(model: type[Translatable]) -> list[Kind]:
    return [Kind(model, name) for name in model.translated_fields if name not in model.proper_names]


def translatable_models() -> list[type[Translatable]]:
    """Paintings first."""
    models = [model for model in apps.get_models() if issubclass(model, Translatable) and not model._meta.proxy]
    return sorted(models, key=lambda model: (model is not Painting, issubclass(model, OwnTexts)))


def current_rows(model: type[Translatable]) -> QuerySet[Any]:
    """Those that are worth translating."""
    if model is Painting:
        return Painting.objects.exclude(status=Painting.Status.WITHDRAWN)
    return model._default_manager.all()


def progress(model: type[Translatable], languages: Languages) -> dict[tuple[Kind, str], tuple[int, int]]:
    """For each kind of text and offered language, how many texts are translated, and of how many. One query."""
    cells = {
        (kind, code): (kind.count(kind.wanted_in(code, languages)), kind.count(kind.lacking(code, languages)))
        for kind in kinds_of(model)
        for code in languages.offered
    }
    # Most languages want the same texts, and those are counted once.
    names = {count: f"count_{n}" for n, count in enumerate(chain.from_iterable(cells.values()))}
    found = current_rows(model).aggregate(**{name: count for count, name in names.items()})
    counted = {count: found[name] for count, name in names.items()}
    return {cell: (counted[wanted] - counted[lacking], counted[wanted]) for cell, (wanted, lacking) in cells.items()}


def lacking_any(model: type[Translatable], code: str, languages: Languages) -> Q:
    return Q(*(kind.lacking(code, languages) for kind in kinds_of(model)), _connector=Q.OR)
