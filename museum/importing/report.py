"""What an import did, or would do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.importing.fields import LIST_FIELDS, NAME_FIELDS, NUMBER_FIELDS
from museum.importing.matching.rows import ImportRow
from museum.importing.parsing.lists import MOST_NAMES
from museum.importing.records import RowProblem
from museum.importing.tables.cells import one_line
from museum.importing.writing.batches import Outcome
from museum.models import Painting

COUNTS = ("created", "updated", "unchanged", "without_image")
LISTED = ("title", "artist", "date", "year_from", "year_to", "style")
EXAMPLES = 20
PUBLISHED = Painting.Status.PUBLISHED


@dataclass
class Report:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    without_image: int = 0
    total: int = 0
    problems: list[RowProblem] = field(default_factory=list)
    # Rows whose paintings are not public, for another reason than the lack of an image.
    unpublished: list[RowProblem] = field(default_factory=list)
    # Rows that were left out because their paintings had been deleted.
    deleted: int = 0
    notes: list[str] = field(default_factory=list)
    # Every row, in a dry run only.
    rows: list[ImportRow] = field(default_factory=list)
    # The artists and styles that were asked for, each as its field and its name.
    names: set[tuple[str, str]] = field(default_factory=set)
    # How many rows name each subject.
    subjects: Counter[str] = field(default_factory=Counter)
    # The first few changes to paintings that the museum had.
    examples: list[Outcome] = field(default_factory=list)
    # The sources that were written to, and those of them that added or changed a public painting.
    source_keys: set[str] = field(default_factory=set)
    published_from: set[str] = field(default_factory=set)
    # The row of each painting that got a picture.
    pictured: dict[int, int] = field(default_factory=dict)

    @property
    def done(self) -> int:
        return self.created + self.updated + self.unchanged

    def problem(self, row: int, message: str) -> None:
        self.problems.append(RowProblem(row, one_line(message)))

    def add(self, outcome: Outcome) -> None:
        row, updated = outcome.row, outcome.changed and not outcome.created
        self.created += outcome.created
        self.updated += updated
        self.unchanged += not outcome.changed
        self.without_image += not outcome.has_picture
        if outcome.changed or not row.record.export_key:
            self.source_keys.add(row.source_key)
        if outcome.changed and outcome.after("status") == PUBLISHED:
            self.published_from.add(row.source_key)
        if outcome.created or not row.record.export_key:
            self.names |= {(name, outcome.changes[name]) for name in NAME_FIELDS if outcome.changes.get(name)}
            self.subjects.update(row.values.get("subjects", []))
        if updated and len(self.examples) < EXAMPLES:
            self.examples.append(outcome)
        if row.fetched.prepared and outcome.painting:
            self.pictured[outcome.painting.pk] = row.number
        if why := _why_unpublished(outcome):
            self.unpublished.append(RowProblem(row.number, one_line(f"“{short_title(row)}”: {why}")))
        for message in _problems(outcome):
            self.problem(row.number, message)

    def as_json(self, *, dry_run: bool) -> dict[str, Any]:
        result = {name: getattr(self, name) for name in COUNTS} | {"problems": by_row(self.problems)}
        if self.unpublished:
            result["unpublished"] = by_row(self.unpublished)
        return result | {"paintings": list(map(listed, self.rows))} if dry_run else result


def by_row(remarks: list[RowProblem]) -> list[dict[str, Any]]:
    return [asdict(each) for each in sorted(remarks, key=lambda each: each.row)]


def _problems(outcome: Outcome) -> Iterator[str]:
    row, visibility = outcome.row, outcome.row.record.visibility
    if row.fetched.problem:
        yield row.fetched.problem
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
    """Empty if the painting is public or lacks only its image, and for an exported row that keeps its status."""
    record, because = outcome.row.record, outcome.after("hidden_because")
    if outcome.after("status") == PUBLISHED or because == Painting.HiddenBecause.NO_IMAGE:
        return ""
    if record.export_key and "status" not in outcome.changes:
        return ""
    if record.visibility and record.visibility.status != PUBLISHED:
        return record.visibility.reason
    if because == Painting.HiddenBecause.MARKED:
        return _("An earlier file marked it as not public, and this one does not say otherwise.")
    return _("It was taken off show in the museum, and only a curator can publish it again.")


def short_title(row: ImportRow) -> str:
    return Truncator(listed(row)["title"]).chars(80)


def listed(row: ImportRow) -> dict[str, Any]:
    """A row as a dry run lists it."""
    values = {name: row.values.get(name, None if name in NUMBER_FIELDS else "") for name in LISTED}
    values |= {name: row.values.get(name, []) for name in LIST_FIELDS}
    known = row.stored.label["title"] if row.stored else _("Untitled")
    return {"ref": row.ref} | values | {"title": values["title"] or known}
