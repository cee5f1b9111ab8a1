"""Rows whose texts can be translated. The translations are one JSON column, so a new language needs no migration."""

from copy import copy
from typing import Any, ClassVar, Self

from django.apps import apps
from django.db import models

from museum.languages import Languages, active_code, default_code

# Texts by the language's code, then by the field's name. None is empty.
Translations = dict[str, dict[str, str]]


class Text(str):
    """Text that knows its language, so that a page can mark what is not in its own."""

    __slots__ = ("language",)
    language: str

    def __new__(cls, text: str, language: str = "") -> Self:
        made = super().__new__(cls, text)
        made.language = language
        return made

    def __str__(self) -> str:
        return self


def like(original: str, changed: str) -> str:
    """A shortened or capitalised text, in the language of its original."""
    return Text(changed, original.language) if isinstance(original, Text) else changed


def best_text(field: str, own: str, own_language: str, translations: Translations, languages: Languages) -> Text:
    """In the active language, or else the main one, or else as it was written, or else in any that is offered."""
    for code in (active_code(), languages.main, own_language, *languages.further):
        if text := translations.get(code, {}).get(field):
            return Text(text, code)
        if own and code == own_language:
            return own_text(field, own, code, translations)
    return Text("")


def own_text(field: str, own: str, own_language: str, translations: Translations) -> Text:
    """Several words that are their own French translation are French, whatever the catalogue is in."""
    same = [code for code, texts in translations.items() if texts.get(field) == own]
    return Text(own, same[0] if len(same) == 1 and " " in own else own_language)


class Translatable(models.Model):
    # The text fields that can be translated.
    translated_fields: ClassVar[tuple[str, ...]]
    # Those of them that are seldom translated, and so are never missing.
    proper_names: ClassVar[tuple[str, ...]] = ()
    # Those that have a standard wording in every language, which shows while they are empty.
    standard_fields: ClassVar[tuple[str, ...]] = ()

    translations = models.JSONField(default=dict, db_default={}, editable=False)

    _stored: Self | None = None

    class Meta:
        abstract = True

    @property
    def untranslated(self) -> Self:
        """The row that this is a `translated` copy of, or itself."""
        return self._stored or self

    def own_language(self, languages: Languages) -> str:
        """That of the fields themselves."""
        return languages.catalogue

    def translation(self, field: str, code: str) -> str:
        return str(self.translations.get(code, {}).get(field, ""))

    def set_translation(self, field: str, code: str, text: str) -> None:
        """An empty text takes it away."""
        texts = {name: each for name, each in (self.translations.get(code, {}) | {field: text}).items() if each}
        self.translations = {each: kept for each, kept in (self.translations | {code: texts}).items() if kept}

    def shown_text(self, field: str, languages: Languages) -> Text:
        if field in self.standard_fields and not getattr(self, field):
            return Text(self.translation(field, active_code()), active_code())
        return best_text(field, getattr(self, field), self.own_language(languages), self.translations, languages)

    def translated(self, languages: Languages) -> Self:
        """A copy to show in the active language, whose translatable fields hold `Text`. Never save it."""
        if not self.translations and self.own_language(languages) == active_code():
            return self
        shown = copy(self)
        shown._stored = self
        vars(shown).update({field: self.shown_text(field, languages) for field in self.translated_fields})
        return shown


class OwnTexts(Translatable):
    """What curators write themselves, and not the catalogue. It is in the language that was the main one then."""

    # Empty for that of `ENFILADE_LANGUAGE`.
    written_in = models.CharField(max_length=8, blank=True, default="", db_default="", editable=False)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None and not self.written_in:
            self.written_in = apps.get_model("museum.Museum").load().main_language
        super().save(*args, **kwargs)

    @property
    def is_written(self) -> bool:
        """Whether a curator has given it any words but a name."""
        fields = (self._meta.get_field(name) for name in self.translated_fields if name not in self.proper_names)
        return bool(self.translations) or any(
            getattr(self, field.name) not in ("", field.get_default())  # type: ignore[union-attr]
            for field in fields
        )

    def own_language(self, languages: Languages) -> str:
        return self.written_in or (languages.main if self._state.adding or not self.is_written else default_code())
