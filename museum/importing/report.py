"""What an import did, or would do."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from museum.images.sizes import SMALL_IMAGE
from museum.importing.languages import split_key
from museum.importing.listing import Prospect, listed, short_title, title_of
from museum.importing.matching.rows import ImportRow
from museum.importing.matching.translations import NameText
from museum.importing.matching.values import credited
from museum.importing.object_types import NOT_A_PAINTING, ObjectTypes
from museum.importing.parsing.lists import MOST_NAMES
from museum.importing.records import RowProblem, Unused
from museum.importing.tables.cells import one_line
from museum.importing.writing.image_use import strictest_use
from museum.importing.writing.outcomes import Outcome
from museum.licences import is_copyright
from museum.models import ImageUse, Painting
from museum.models.makers import byline

COUNTS = ("created", "updated", "unchanged", "without_image")
EXAMPLES = 20
PUBLISHED = Painting.Status.PUBLISHED


@dataclass
class Tally:
    """How many rows are of some kind, and the first of them."""

    count: int = 0
    example: str = ""

    def add(self, example: str) -> None:
        self.count, self.example = self.count + 1, self.example or example


@dataclass
class Report:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    without_image: int = 0
    total: int = 0
    # The rows that the source has given so far, usable or not.
    read: int = 0
    # The paintings that are drafts only for lack of an image.
    waiting_for_image: int = 0
    problems: list[RowProblem] = field(default_factory=list)
    # Rows whose paintings are not public, for another reason than the lack of an image.
    unpublished: list[RowProblem] = field(default_factory=list)
    # Rows that were left out because their paintings had been deleted.
    deleted: int = 0
    notes: list[str] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)
    # Empty where the source is in Unicode.
    encoding: str = ""
    accented_word: str = ""
    types: ObjectTypes = field(default_factory=ObjectTypes)
    # How many paintings of each object type are drafts because of it.
    held_back: Counter[str] = field(default_factory=Counter)
    # How many become restricted for each copyright notice. Under "" are those whose rows ask for it.
    restricted: Counter[str] = field(default_factory=Counter)
    withheld: int = 0
    # Those whose image use becomes freer.
    loosened: Tally = field(default_factory=Tally)
    # Each by its name and size.
    small_images: list[str] = field(default_factory=list)
    several_makers: Tally = field(default_factory=Tally)
    qualified: Tally = field(default_factory=Tally)
    several_images: Tally = field(default_factory=Tally)
    # Every row, in a dry run only.
    rows: dict[ImportRow, Prospect | None] = field(default_factory=dict)
    # The artists and styles that were asked for, each as its field and its name.
    names: set[tuple[str, str]] = field(default_factory=set)
    # The label fields whose texts were left out: see `Outcome`.
    deleted_labels: set[str] = field(default_factory=set)
    exposed_labels: set[str] = field(default_factory=set)
    # How many rows name each subject.
    subjects: Counter[str] = field(default_factory=Counter)
    # How many rows have a text that is marked as in each language.
    languages: Counter[str] = field(default_factory=Counter)
    kept_translations: int = 0
    outdated_translations: Tally = field(default_factory=Tally)
    # The first few changes to paintings that the museum had.
    examples: list[Outcome] = field(default_factory=list)
    # The sources that were written to, and those of them that added or changed a painting that hangs.
    source_keys: set[str] = field(default_factory=set)
    hung_from: set[str] = field(default_factory=set)
    # The row of each painting that got a picture.
    pictured: dict[int, int] = field(default_factory=dict)

    @property
    def done(self) -> int:
        return self.created + self.updated + self.unchanged

    def problem(self, row: int, message: str) -> None:
        self.problems.append(RowProblem(row, one_line(message)))

    def list_row(self, row: ImportRow) -> ImportRow:
        self.rows[row] = None
        return row

    def add(self, outcome: Outcome) -> None:
        row, updated = outcome.row, outcome.changed and not outcome.created
        self.created += outcome.created
        self.updated += updated
        self.unchanged += not outcome.changed
        self.without_image += not outcome.has_picture
        if outcome.changed or not row.record.export_key:
            self.source_keys.add(row.source_key)
        if outcome.changed and outcome.hangs:
            self.hung_from.add(row.source_key)
        if outcome.created or not row.record.export_key:
            self.names |= outcome.names
            self.subjects.update(row.values.get("subjects", []))
        if row.translations or row.export:
            self.languages.update(_languages(outcome))
            self.kept_translations += outcome.kept_translations
        if outcome.outdates_translation:
            self.outdated_translations.add(outcome.after("title"))
        self.deleted_labels.update(outcome.deleted_labels)
        self.exposed_labels.update(outcome.exposed_labels)
        if updated and len(self.examples) < EXAMPLES:
            self.examples.append(outcome)
        if row.fetched.prepared and outcome.painting:
            self.pictured[outcome.painting.pk] = row.number
        if outcome.changed:
            self._count_makers_and_images(outcome)
            self._count_image_use(outcome)
        if outcome.after("status") != PUBLISHED:
            self._count_hidden(outcome)
        for message in _problems(outcome):
            self.problem(row.number, message)

    def _count_makers_and_images(self, outcome: Outcome) -> None:
        row, makers = outcome.row, outcome.changes.get("makers", [])
        if len(makers) > 1:
            self.several_makers.add(byline(map(credited, makers)))
        if any(maker.get("qualifier") for maker in makers):
            self.qualified.add(byline(map(credited, makers)))
        if len(outcome.changes.get("images", [])) > 1:
            self.several_images.add(title_of(row))
        for image, fetched in zip(row.images, row.fetches, strict=False):
            if 0 < fetched.long_side < SMALL_IMAGE:
                self.small_images.append(f"“{image.name[-60:] or short_title(row)}” ({fetched.long_side} px)")

    def _count_image_use(self, outcome: Outcome) -> None:
        use, rights = outcome.changes.get("image_use"), outcome.row.values.get("rights", "")
        self.withheld += use == ImageUse.WITHHELD
        if (before := outcome.before.get("image_use")) and strictest_use(before, outcome.after("image_use")) == before:
            self.loosened.add(title_of(outcome.row))
        elif use == ImageUse.RESTRICTED:
            self.restricted[rights if is_copyright(rights) else ""] += 1

    def _count_hidden(self, outcome: Outcome) -> None:
        row = outcome.row
        if outcome.after("hidden_because") == Painting.HiddenBecause.NO_IMAGE:
            self.waiting_for_image += 1
        elif why := _why_unpublished(outcome):
            if why == str(NOT_A_PAINTING):
                self.held_back[self.types.name_of(row.record)] += 1
            else:
                self.unpublished.append(RowProblem(row.number, one_line(f"“{short_title(row)}”: {why}")))

    def unused_as_data(self) -> list[dict[str, Any]]:
        return [
            {"kind": each.kind, "name": one_line(each.name), "remark": one_line(each.remark)} for each in self.unused
        ]

    def as_json(self, *, dry_run: bool) -> Iterator[str]:
        """In pieces: a dry run of 50,000 rows would take 120 MB more as one text."""
        result = {name: getattr(self, name) for name in COUNTS} | {"problems": by_row(self.problems)}
        result["unused"] = [each.name for each in self.unused]
        where_they_apply = {
            "unused_details": self.unused_as_data(),
            "unpublished": by_row(self.unpublished),
            "encoding": self.encoding,
            "accented_word": self.accented_word,
            "object_types": {each.name: each.rows for each in self.types.to_choose_from()},
            "languages": dict(self.languages),
            "held_back": self.held_back.total(),
            "left_out": self.types.left_out().total(),
            "restricted": self.restricted.total(),
        }
        result |= {name: value for name, value in where_they_apply.items() if value}
        yield json.dumps(result).removesuffix("}")
        if dry_run:
            yield ', "paintings": ['
            yield from (", " * bool(at) + json.dumps(listed(*each)) for at, each in enumerate(self.rows.items()))
            yield "]"
        yield "}\n"


def by_row(remarks: list[RowProblem]) -> list[dict[str, Any]]:
    return [asdict(each) for each in sorted(remarks, key=lambda each: each.row)]


def _languages(outcome: Outcome) -> set[str]:
    """Of an exported row, only those that it changes."""
    if translations := outcome.row.translations:
        return translations.codes()
    own = (split_key(key)[1] for key, text in outcome.changes.get("translations", {}).items() if text)
    return {*own, *(NameText(*each).code for *each, _old in outcome.changes.get("name_translations", []))}


def _problems(outcome: Outcome) -> Iterator[str]:
    row, visibility = outcome.row, outcome.row.record.visibility
    yield from (*row.problems, *outcome.problems)
    if row.replaces and row.stored and "title" in outcome.changes:
        message = _("It looks like another work than “%(title)s”, whose identifier it has and whose place it takes.")
        yield message % {"title": row.stored.label["title"][:80]}
    if visibility and not visibility.understood and outcome.after("status") != PUBLISHED:
        remedy = _("Write published, draft or withdrawn, or leave the column out if it is about something else.")
        yield f"{visibility.reason} {remedy}"
    is_unedited = row.stored and row.record.export_key and "subjects" in row.record.export_key.untouched
    if row.record.subjects and "subjects" not in row.values and not is_unedited:
        yield _("It has over %(limit)d subjects, so they were not read.") % {"limit": MOST_NAMES}
    if outcome.created and "title" not in row.values:
        yield _("It has no title, so it is called “Untitled”.")


def _why_unpublished(outcome: Outcome) -> str:
    """Empty for an exported row that keeps its status."""
    record, because = outcome.row.record, outcome.after("hidden_because")
    if record.export_key and "status" not in outcome.changes:
        return ""
    if record.visibility and record.visibility.status != PUBLISHED:
        return record.visibility.reason
    if record.held_back and because:
        return record.held_back
    if because == Painting.HiddenBecause.MARKED:
        return _("An earlier file marked it as not public, and this one does not say otherwise.")
    return _("It was taken off show in the museum, and only a curator can publish it again.")
