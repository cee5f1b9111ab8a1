"""The translations of a painting's makers, style and subjects. They are shared texts, which any row may give."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from museum.importing.fields import LONGEST
from museum.importing.languages import key_of
from museum.importing.matching.translations import NameText, unpaired
from museum.importing.parsing.export_cells import ExportedRow, is_garbled, translated_cell
from museum.importing.parsing.export_keys import exported_among
from museum.importing.parsing.lists import names_in_place, split_names
from museum.importing.tables.cells import one_line
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.parts import Edit, Part
from museum.importing.writing.shared_texts import MODELS, SharedEdit, may_correct
from museum.lifespans import different_people
from museum.models import Painting
from museum.text import fold


class NameTranslations(Part):
    """Its changes are each a `NameText` and the text that it replaces."""

    name = "name_translations"

    def __init__(self, paintings: Iterable[Painting | None]) -> None:
        super().__init__(paintings)
        self._named: dict[tuple[str, str], list[Any]] = {}
        # One object for each row, whichever names lead to it.
        self._rows: dict[Any, Any] = {}

    def of(self, painting: Painting) -> list[Any]:
        return []

    def merge(self, outcome: Outcome) -> list[Any] | None:
        if export := outcome.row.export:
            given = self._exported(outcome, export)
        elif translations := outcome.row.translations:
            given = translations.names()
        else:
            return None
        typed = outcome.typed
        last, noted, changes = outcome.last.get(self.name, {}), {}, []
        for each in given:
            key = f"{each.kind} {key_of(each.field, each.code)} {fold(each.name)}"
            # A subject goes with its last painting, and so do its translations.
            is_gained = each.kind == "subject" and not typed and each.name in outcome.changes.get("subjects", ())
            if each.text == last.get(key) and not (is_gained and not self._meant(each, typed)):
                continue
            # A new painting's only fill gaps, which saving finds for the whole batch at once.
            noted[key], named = each.text, None if outcome.created else self._meant(each, typed)
            held = named.translation(each.field, each.code) if named else ""
            is_there = named or outcome.changes.keys() & {"makers", "style", "subjects"}
            said = last.get(key) if named else None
            is_allowed = not is_garbled(each.text, held) if typed else may_correct(each.text, said, held)
            if is_there and is_allowed and each.text != held:
                changes.append([*each, held])
        outcome.note({self.name: last | noted} if noted else {})
        return changes or None

    def reverted(self, painting: Painting, before: Any, after: Any) -> None:
        """They are taken back among the shared texts."""

    def save(self, edits: Sequence[Edit]) -> None:
        changes = [(edit, NameText(*each), old) for edit in edits for *each, old in edit.changes[self.name]]
        changed: dict[str, set[Any]] = defaultdict(set)
        for kind, model in MODELS.items():
            keys = {fold(each.name) for _edit, each, _old in changes if each.kind == kind}
            for named in model.objects.select_for_update().filter(key__in=keys).order_by("pk"):
                self._named.setdefault((kind, named.key), []).append(self._rows.setdefault(named, named))
        for edit, each, old in changes:
            named = self._meant(each, edit.typed)
            # Unless an earlier row has just given it another.
            if named and (held := named.translation(each.field, each.code)) in ("", old) and held != each.text:
                named.set_translation(each.field, each.code, each.text)
                edit.shared.append(SharedEdit(named, key_of(each.field, each.code), held, each.text))
                changed[each.kind].add(named)
        for kind, rows in changed.items():
            MODELS[kind].objects.bulk_update(rows, ["translations"])

    def _meant(self, text: NameText, typed: bool) -> Any:
        """The row of that name, or None. A name that was merged into another does not translate that one."""
        if (key := (text.kind, fold(text.name))) not in self._named:
            rows = MODELS[text.kind].objects.order_by("pk")
            renamed = rows.filter(aliases__key=key[1], **({} if typed else {"aliases__slug": ""}))
            self._named[key] = [self._rows.setdefault(row, row) for row in rows.filter(key=key[1]) or renamed]
        fitting = (row for row in self._named[key] if not (text.dates and different_people(text.dates, row.dates)))
        return next(fitting, None)

    def _exported(self, outcome: Outcome, export: ExportedRow) -> Iterator[NameText]:
        for key, text in (export.edited_cells() if outcome.typed else export.cells).items():
            if not ((text or outcome.typed) and (translated := translated_cell(key))):
                continue
            cell, field, code = translated
            if cell == "subjects":
                yield from self._exported_subjects(outcome, export, code)
            elif field and (name := export.cells.get(cell)):
                kind = cell.partition("_")[0]
                dates = export.cells.get(f"{cell}_dates", "") if kind == "artist" else ""
                yield NameText(
                    kind, name, dates, field, code, one_line(text)[: LONGEST[kind]] if field == "name" else text
                )

    def _exported_subjects(self, outcome: Outcome, export: ExportedRow, code: str) -> Iterator[NameText]:
        """Of an edited cell, only the names that differ count."""
        key, names = key_of("subjects", code), split_names(export.cells.get("subjects", ""), ";")
        texts = names_in_place(export.cells[key], ";") if export.cells[key] else [""] * len(names)
        if len(texts) != len(names) and len(texts := list(filter(None, texts))) != len(names):
            outcome.problems.append(unpaired("subjects", code))
            return
        for name, text in zip(names, texts, strict=True):
            each = NameText("subject", name, "", "name", code, one_line(text)[: LONGEST["subjects"]])
            if text:
                counts = not (outcome.typed and exported_among([f"{name}={text}"], export.key, key))
            else:
                held = named.translation("name", code) if outcome.typed and (named := self._meant(each, True)) else ""
                counts = bool(held and exported_among([f"{name}={held}"], export.key, key))
            if counts:
                yield each
