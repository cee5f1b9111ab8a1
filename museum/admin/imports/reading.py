"""The form of a preview: every choice of how the files are read, and of what is taken from them."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS
from museum.importing.languages import TRANSLATED, key_of, label_of_key, split_key
from museum.importing.matching.source import FILE_SOURCE, NEW_SOURCE
from museum.importing.object_types import EVERY_TYPE
from museum.importing.parsing.labels import LONGEST_NAME
from museum.importing.previews.dry_run import Preview
from museum.importing.tables import ENCODINGS
from museum.importing.tables.cells import one_line
from museum.languages import KNOWN, name_of
from museum.models import Import, LabelField, Museum, Painting, Source
from museum.models.imports import FormerRef

# These are asked for even where no column has been found for them.
MAIN_FIELDS = ("title", "artist", "date", "ref", "image")
# The templates fold a list after this many items.
UNFOLDED = 12


class ReadingForm(forms.Form):
    """It has fields only for what the preview offers, and leaves the import's other choices as they are."""

    def __init__(self, run: Import, preview: Preview, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.run, self.preview = run, preview
        self.spare = [column for column in preview.get("spare_columns", []) if column["is_choice"]]
        # The keys of the translations that it asks for.
        self._keys: list[str] = []
        self._add_target()
        self._add_columns()
        self._add_labels()
        if preview.get("encoding") or preview.get("encoding_unfit") or run.encoding:
            field = forms.ChoiceField(label=_("Read it as"), choices=_encodings(preview))
            self._add("encoding", field, run.encoding)
        if types := preview.get("types"):
            ticks = forms.MultipleChoiceField(choices=[(each["name"], each["name"]) for each in types])
            self._add("types", ticks, [each["name"] for each in types if each["chosen"]])
        if preview.get("counts", {}).get("without_image") and (
            preview["waiting_for_image"] or run.publishes_without_image
        ):
            label = _("Publish them without an image. Visitors will find them by search and under their makers.")
            self._add("publishes_without_image", forms.BooleanField(label=label), run.publishes_without_image)

    def _add(self, name: str, field: forms.Field, initial: object) -> None:
        field.required = False
        self.fields[name], self.initial[name] = field, initial

    def _add_target(self) -> None:
        deleted_from = FormerRef.objects.filter(likeness__isnull=False).values("source_key")
        known = Q(pk__in=Painting.objects.values("source")) | Q(key__in=deleted_from)
        earlier = Source.objects.filter(known, key__startswith=FILE_SOURCE).order_by("-pk")
        versions = [(source.key, _("A new version of %s") % source.name) for source in earlier]
        if versions and not self.preview.get("remote"):
            choices = [("", _("Decide from the content")), (NEW_SOURCE, _("A different list")), *versions]
            field = forms.ChoiceField(label=_("New list, or new version"), choices=choices)
            self._add("target", field, self.run.target)

    def _add_columns(self) -> None:
        if "columns" in self.preview:
            choices = [("", _("(none)")), *self.preview["columns"]]
            for name, label in COLUMN_LABELS.items():
                self._add(name, forms.ChoiceField(label=label, choices=choices), self.preview["mapping"].get(name, ""))
            self._add_translations(choices)

    def _add_translations(self, choices: list[tuple[str, str]]) -> None:
        """For each language that the table has or may have, or that the curator has added."""
        mapping = self.preview["mapping"]
        keys = map(split_key, [*mapping, *self.run.mapping])
        codes = {code for field, code in keys if field in TRANSLATED} | {*self.preview.get("possible_languages", [])}
        self._keys = [key_of(field, code) for code in sorted(codes, key=name_of) for field in TRANSLATED]
        for key in self._keys:
            self._add(key, forms.ChoiceField(label=label_of_key(key), choices=choices), mapping.get(key, ""))
        offered = Museum.load().languages.offered
        others = sorted(KNOWN.keys() - codes, key=lambda code: (code not in offered, name_of(code)))
        languages = [("", "–"), *((code, name_of(code)) for code in others)]
        self._add("language", forms.ChoiceField(label=_("Add a language"), choices=languages), "")

    def _add_labels(self) -> None:
        for column in self.spare:
            self._add(_tick(column), forms.BooleanField(), bool(column["label"]))
            self._add(_name(column), forms.CharField(max_length=LONGEST_NAME), column["label"] or column["heading"])

    def main_columns(self) -> list[forms.BoundField]:
        return [self[name] for name in COLUMN_LABELS if name in self.fields and self._is_main(name)]

    def other_columns(self) -> list[forms.BoundField]:
        return [self[name] for name in COLUMN_LABELS if name in self.fields and not self._is_main(name)]

    def language_columns(self) -> list[forms.BoundField]:
        return [self[key] for key in self._keys if self._is_main(key)]

    def other_language_columns(self) -> list[forms.BoundField]:
        return [self[key] for key in self._keys if not self._is_main(key)]

    def _is_main(self, name: str) -> bool:
        return bool(
            name in MAIN_FIELDS or split_key(name)[0] == "title" or self.initial[name] or name in self.run.mapping
        )

    def label_columns(self) -> list[dict[str, Any]]:
        return [column for column in self._with_ticks if not column["adds"]]

    def adding_columns(self) -> list[dict[str, Any]]:
        return [column for column in self._with_ticks if column["adds"]]

    @cached_property
    def _with_ticks(self) -> list[dict[str, Any]]:
        """The spare columns, each with the names of its tick and its box, and whether its field is kept private."""
        private = set(LabelField.objects.filter(public=False).values_list("name", flat=True))
        return [
            column | {"tick": _tick(column), "box": _name(column), "is_private": column["label"] in private}
            for column in self.preview.get("spare_columns", [])
        ]

    def has_late_labels(self) -> bool:
        return any(column["label"] for column in self.label_columns()[UNFOLDED:])

    def has_rare_types(self) -> bool:
        """Whether some of the folded types are chosen, and not all."""
        return len({each["chosen"] for each in self.preview["types"][UNFOLDED:]}) > 1

    def anchor(self) -> str:
        """The id of what was changed, to come back to."""
        changed = [name for name in self.changed_data if name != "target"]
        return "id_types" if "take" in self.data else self[changed[0]].auto_id if changed else ""

    def choices(self) -> dict[str, Any]:
        """The import's fields that the curator has changed."""
        if not self.is_valid():
            return {}
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        chosen = {name: value for name, value in changed.items() if name in Import.CHOICES}
        # Only what the curator changed is fixed by hand. The other columns are still recognised.
        columns = {name: changed[name] for name in (*COLUMN_LABELS, *self._keys) if name in changed}
        added = {key_of("title", changed["language"]): ""} if changed.get("language") else {}
        chosen["mapping"] = self.run.mapping | columns | added
        chosen["label_columns"] = self._labels(changed)
        chosen["object_types"] = self._types(changed)
        return {name: value for name, value in chosen.items() if value != getattr(self.run, name)}

    def _labels(self, changed: dict[str, Any]) -> dict[str, str]:
        labels = dict(self.run.label_columns)
        for column in self.spare:
            if not self.cleaned_data[_tick(column)]:
                labels.pop(column["key"], None)
            elif changed.keys() & {_tick(column), _name(column)}:
                name = one_line(self.cleaned_data[_name(column)])
                labels[column["key"]] = "" if name == column["heading"] else name
        return labels

    def _types(self, changed: dict[str, Any]) -> Any:
        if changed.keys() & {"encoding", "object_type"}:  # The types that were chosen may be gone.
            return None
        match self.data.get("take"):
            case "all":
                return [EVERY_TYPE]
            case "paintings":
                return [each["name"] for each in self.preview.get("types", []) if each["is_painting"]] or None
            case "undecided":
                return None
        return (changed["types"] or None) if "types" in changed else self.run.object_types


def _tick(column: dict[str, Any]) -> str:
    return f"label_{column['number']}"


def _name(column: dict[str, Any]) -> str:
    return f"label_{column['number']}_name"


def _encodings(preview: Preview) -> list[tuple[str, str]]:
    """Each with what it makes of the accented word, so that the curator need not know their names."""
    choices = [("", _("Decide from the content"))]
    for codec, name in ENCODINGS.items():
        word = ""
        if preview.get("encoding") and not codec.startswith("utf"):
            with suppress(UnicodeError):
                word = one_line(preview["accented_word"].encode(preview["encoding"]).decode(codec))
        choices.append((codec, f"{word} · {name}" if word else str(name)))
    return choices
