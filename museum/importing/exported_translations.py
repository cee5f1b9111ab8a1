"""An export's columns of translations, such as "title_fr" and "artist_2_biography_nl"."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from museum.importing.languages import key_of, museums_languages
from museum.importing.parsing.export_cells import heading, translated_cell
from museum.importing.parsing.lists import join_names
from museum.models import Artist, FurtherMaker, Painting, PaintingSubject, Style, Subject
from museum.models.translations import Translations
from museum.text import fold


class ExportedTranslations:
    def __init__(self, paintings: QuerySet[Painting]) -> None:
        self._paintings = Painting.objects.filter(pk__in=paintings.values("pk"))
        # By painting, and then by heading.
        self._cells: defaultdict[int, dict[str, str]] = defaultdict(dict)
        self._codes: defaultdict[str, set[str]] = defaultdict(set)
        for pk, translations in self._paintings.exclude(translations={}).values_list("pk", "translations").iterator():
            self._add(pk, translations, {field: field for field in Painting.translated_fields})
        self._add_makers()
        self._add_styles()
        self._add_subjects()

    def among(self, header: Iterable[str]) -> list[str]:
        """The header with each column's translations after it. The museum's languages have theirs even if empty."""
        languages = museums_languages()
        ticked = [code for code in languages.offered if code != languages.catalogue]
        columns = []
        for name in header:
            keys = (key_of(name, code) for code in dict.fromkeys([*ticked, *sorted(self._codes[name])]))
            columns += [name, *filter(translated_cell, keys)]
        return columns

    def of(self, painting: int) -> dict[str, str]:
        return self._cells.pop(painting, {})

    def _add(self, painting: int, translations: Translations, headings: dict[str, str]) -> None:
        for code, texts in translations.items():
            for field, name in headings.items():
                if (text := texts.get(field)) and translated_cell(key := key_of(name, code)):
                    self._cells[painting][key] = text
                    self._codes[name].add(code)

    def _add_makers(self) -> None:
        if not (artists := _translated(Artist)):
            return
        numbers: defaultdict[int, int] = defaultdict(int)
        further = FurtherMaker.objects.filter(painting__in=self._paintings).values_list("painting", "artist")
        for pk, artist in *self._paintings.values_list("pk", "artist"), *further:
            numbers[pk] += 1
            if artist in artists:
                headings = {field: heading("artist", numbers[pk], field) for field in Artist.translated_fields}
                self._add(pk, artists[artist], headings)

    def _add_styles(self) -> None:
        styles = _translated(Style)
        for pk, style in self._paintings.filter(style_inferred=False).values_list("pk", "style") if styles else ():
            self._add(pk, styles.get(style, {}), {"name": "style", "introduction": "style_introduction"})

    def _add_subjects(self) -> None:
        """In the order of the painting's own, with a gap for each that has no translation."""
        if not (subjects := _translated(Subject)):
            return
        held: defaultdict[int, dict[str, Translations]] = defaultdict(dict)
        links = PaintingSubject.objects.filter(painting__in=self._paintings)
        for pk, subject, name in links.values_list("painting", "subject", "subject__name").iterator():
            held[pk][fold(name)] = subjects.get(subject, {})
        for pk, own in held.items():
            for code in {code for translations in own.values() for code in translations}:
                names = join_names(own[key].get(code, {}).get("name", "") for key in sorted(own))
                self._add(pk, {code: {"name": names}}, {"name": "subjects"})


def _translated(model: Any) -> dict[int, Translations]:
    return dict(model.objects.exclude(translations={}).values_list("pk", "translations"))
