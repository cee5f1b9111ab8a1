"""The translations of a painting's own fields, each merged by itself. They go by keys such as "title_fr"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from museum.importing.fields import Values
from museum.importing.languages import OWN_FIELDS, key_of, split_key
from museum.importing.matching.translations import WRITTEN_IN, exported_texts
from museum.importing.parsing.export_cells import is_garbled
from museum.importing.writing.former_labels import FormerLabels
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.own_language import edited_copies
from museum.importing.writing.parts import Edit, Part
from museum.models import Painting
from museum.text import fold
from museum.translating import SHARED, Kind, commonest


class Translations(Part):
    name = "translations"

    def __init__(self, paintings: Iterable[Painting | None]) -> None:
        super().__init__(paintings)
        # By a key such as "genre_fr": how the museum's paintings translate each text.
        self._usual: dict[str, dict[str, Counter[str]]] = {}

    def of(self, painting: Painting) -> dict[str, str]:
        return {key_of(name, code): text for code, each in painting.translations.items() for name, text in each.items()}

    def merge(self, outcome: Outcome) -> dict[str, str] | None:
        row, painting = outcome.row, outcome.painting
        changed = outcome.changes.keys() & OWN_FIELDS if painting else set()
        if not (row.export or row.translations or WRITTEN_IN in outcome.imported or changed):
            return None
        if not row.export:
            _note_languages(outcome)
        given = exported_texts(row.export, edited=outcome.typed) if row.export else row.own_translations
        last = outcome.last.get(self.name, {})
        # An empty cell clears a translation only if the source had filled it.
        said = {key: text for key, text in given.items() if text != last.get(key, None if outcome.typed else "")}
        if not (said or changed):
            return None
        held = self.of(painting) if painting else {}
        wanted = edited_copies(painting, outcome.changes, outcome.imported) if painting else {}
        said = {key: text for key, text in said.items() if not (outcome.typed and is_garbled(text, held.get(key, "")))}
        outcome.note({self.name: last | said} if said else {})
        for key, text in said.items():
            wanted[key] = text if row.export else self._from_source(outcome, key, text, held.get(key, ""))
        # A text that only moves to a translation is still what the others translate.
        moved = {(split_key(key)[0], text) for key, text in said.items() if text}
        changed = {field for field in changed if (field, getattr(painting, field)) not in moved}
        for key in sorted(held.keys() - wanted.keys()):
            if split_key(key)[0] in changed:
                wanted[key] = self._after_change(outcome, key, held[key], "" if row.export else given.get(key, ""))
        return {key: text for key, text in wanted.items() if text != held.get(key, "")} or None

    def _after_change(self, outcome: Outcome, key: str, held: str, given: str) -> str:
        """What a translation becomes when the row changes only its original."""
        field, code = split_key(key)
        if fold(new := outcome.changes[field]) == fold(getattr(outcome.painting, field)):
            return held
        if field not in SHARED:
            outcome.outdates_translation |= held != given
            return held
        if key not in self._usual:
            self._usual[key] = Kind(Painting, field).translations_by_text(Painting.objects.all(), code)
        return given or (new and commonest(self._usual[key].get(new, Counter())))

    def _from_source(self, outcome: Outcome, key: str, text: str, held: str) -> str:
        (field, code), translations = split_key(key), outcome.row.translations
        assert translations
        is_own = translations.written_in.get(field) == code
        wanted = outcome.after(field) if is_own else text
        if outcome.painting and not outcome.last.get(self.name, {}).get(key):
            edited = self._former_labels.take(outcome, field, code, text)
            edited = self._left_field(outcome, field, text) if edited is None else edited
            # The source has not given it before, so one that is there is a curator's.
            outcome.kept_translations += held not in ("", wanted)
            wanted = held or (wanted if edited is None else edited)
        return "" if is_own and code == translations.catalogue and wanted == outcome.after(field) else wanted

    def _left_field(self, outcome: Outcome, field: str, text: str) -> str | None:
        """What the field held, if that was this text and another column now fills it. Both keep a curator's edits."""
        if text != outcome.last.get(field) or outcome.said.get(field, text) == text:
            return None
        if edited := self._former_labels.take(outcome, field, "", outcome.said[field]):
            outcome.changes[field] = edited
        return str(getattr(outcome.painting, field))

    def reverted(self, painting: Painting, before: Values, after: Values) -> Values | None:
        held = self.of(painting)
        return {key: before[key] for key, text in after.items() if held.get(key, "") == text} or None

    def assign(self, edits: Sequence[Edit]) -> None:
        for edit in edits:
            texts = edit.changes[self.name]
            edit.before[self.name] = {key: edit.painting.translation(*split_key(key)) for key in texts}
            for key, text in texts.items():
                edit.painting.set_translation(*split_key(key), text)

    @cached_property
    def _former_labels(self) -> FormerLabels:
        return FormerLabels()


def _note_languages(outcome: Outcome) -> None:
    row, noted = outcome.row, outcome.last.get(WRITTEN_IN, {})
    marked = {split_key(key)[0] for key in row.own_translations}
    # A sheet that says nothing of a text's language corrects it in the one that it has.
    known = {
        field: code
        for field, code in noted.items()
        if field not in row.values or (field in OWN_FIELDS and field not in marked)
    }
    known |= row.translations.written_in if row.translations else {}
    outcome.note({WRITTEN_IN: known} if known != noted else {})
