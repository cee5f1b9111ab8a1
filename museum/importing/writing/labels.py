"""The texts of a painting's label fields, each merged by itself. They go by the field's name until they are saved."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from museum.importing.fields import Values
from museum.importing.languages import museums_languages
from museum.importing.parsing.export_cells import is_garbled
from museum.importing.parsing.export_keys import PRIVATE
from museum.importing.parsing.labels import LONGEST_NAME, OTHERS
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.parts import Edit, Part
from museum.languages import gettext_in
from museum.models import DeletedLabelField, Import, LabelField, Painting
from museum.text import fold


class Labels(Part):
    name = "label_values"

    def __init__(self, paintings: Iterable[Painting | None]) -> None:
        super().__init__(paintings)
        self._found: dict[str, LabelField | None] = {}

    def of(self, painting: Painting) -> Values:
        return {field.name: painting.label_values.get(str(field.pk), "") for field in self._by_key.values()}

    def merge(self, outcome: Outcome) -> Values | None:
        row = outcome.row
        if not (row.labels or outcome.settled_labels):
            return None
        given = row.export.labels(edited=True) if row.export and outcome.typed else row.labels
        held = outcome.painting.label_values if outcome.painting else {}
        last, noted, changes = outcome.last.get(self.name, {}), {}, {}
        for name, text in given.items():
            if not (field := self._field(name)):
                if text and name not in row.record.labels_chosen and fold(_own_name(name)) in self._deleted:
                    outcome.deleted_labels.append(_own_name(name))
                elif text:
                    changes[name] = text
                continue
            if field.public and _without_mark(name) != name and _is_named_by_curator(outcome, name):
                outcome.exposed_labels += [field.name] if text else []
                continue
            key = str(field.pk)
            # An empty cell clears a field only if the source had filled it.
            if text != last.get(key, None if outcome.typed else "") and not is_garbled(text, held.get(key, "")):
                noted[key] = text
                changes |= {field.name: text} if text != held.get(key, "") else {}
        for key, text in outcome.settled_labels.items():
            field = next(each for each in self._by_key.values() if str(each.pk) == key)
            if text or not any(said and self._field(name) == field for name, said in given.items()):
                noted.setdefault(key, "")
                changes.pop(field.name, None)
                changes |= {field.name: text} if text != held.get(key, "") else {}
        outcome.note({self.name: last | noted} if noted else {})
        return changes or None

    def reverted(self, painting: Painting, before: Values, after: Values) -> Values | None:
        names = {str(field.pk): field.name for field in self._by_key.values()}
        untouched = [key for key in after.keys() & names if painting.label_values.get(key, "") == after[key]]
        return {names[key]: before[key] for key in untouched} or None

    def assign(self, edits: Sequence[Edit]) -> None:
        for edit in edits:
            held, named = edit.painting.label_values, edit.changes[self.name]
            texts = {str(field.pk): text for name, text in named.items() if (field := self._field(name))}
            edit.before[self.name], edit.changes[self.name] = {key: held.get(key, "") for key in texts}, texts
            edit.painting.label_values = {key: text for key, text in (held | texts).items() if text}

    def add_missing(self, outcomes: Iterable[Outcome], run: Import) -> bool:
        """Make the fields that these rows are the first to write to, and say whether there were any."""
        missing = {
            name: list(outcome.row.labels)
            for outcome in outcomes
            for name in outcome.changes.get(self.name, {})
            if not self._field(name)
        }
        for name, columns in missing.items():
            # In the order of their columns, after the fields that the table does not have.
            others = set(self._by_key.values()) - set(map(self._field, columns))
            position = max((field.position + 1 for field in others), default=0) + columns.index(name)
            own_name = _own_name(name)
            made: Values = {
                "name": own_name,
                "public": _without_mark(name) == name,
                "position": position,
                "added_by": run,
            }
            made |= _in_museums_languages(own_name) if own_name in OTHERS.values() else {}
            field = LabelField.objects.get_or_create(key=fold(made["name"]), defaults=made)[0]
            if field.key != fold(own_name):
                LabelField.objects.filter(pk=field.pk).update(former_keys=[*field.former_keys, fold(own_name)])
        return bool(missing)

    @cached_property
    def _deleted(self) -> set[str]:
        return set(DeletedLabelField.objects.values_list("key", flat=True))

    def _field(self, name: str) -> LabelField | None:
        if name not in self._found:
            bare = _without_mark(name)
            garbled = (field for field in self._by_key.values() if is_garbled(bare, field.name))
            named = (self._by_key.get(fold(each[:LONGEST_NAME])) for each in (name, bare))
            self._found[name] = next(filter(None, (*named, *garbled)), None)
        return self._found[name]

    @cached_property
    def _by_key(self) -> dict[str, LabelField]:
        return LabelField.by_key()


def delete_unused_fields(run: Import) -> None:
    """Those that the import added."""
    for field in run.label_fields.all():
        if not Painting.objects.filter(label_values__has_key=str(field.pk)).exists():
            field.delete()


def _in_museums_languages(name: str) -> Values:
    languages = museums_languages()
    others = {code: {"name": gettext_in(code, name)} for code in languages.offered if code != languages.catalogue}
    return {"name": gettext_in(languages.catalogue, name), "translations": others}


def _without_mark(name: str) -> str:
    return name[: -len(PRIVATE)] if name.lower().endswith(PRIVATE) else name


def _own_name(name: str) -> str:
    return _without_mark(name)[:LONGEST_NAME]


def _is_named_by_curator(outcome: Outcome, name: str) -> bool:
    """For this import, or in the museum whose export it is."""
    return name in outcome.row.record.labels_chosen or bool(outcome.row.export and outcome.created)
