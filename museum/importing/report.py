"""What an import did, or would do."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.cells import one_line
from museum.importing.likeness import Arrival
from museum.importing.records import RowProblem
from museum.importing.writing import Outcome

COUNTS = ("created", "updated", "unchanged", "without_image")
LISTED = ("title", "artist", "date", "year_from", "year_to", "style")
EXAMPLES = 20


@dataclass
class Report:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    without_image: int = 0
    total: int = 0
    problems: list[RowProblem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Every row, in a dry run only.
    arrivals: list[Arrival] = field(default_factory=list)
    # The first few changes to paintings that the museum had.
    examples: list[Outcome] = field(default_factory=list)
    source_keys: set[str] = field(default_factory=set)
    # The row of each painting that got a picture.
    pictured: dict[int, int] = field(default_factory=dict)

    @property
    def done(self) -> int:
        return self.created + self.updated + self.unchanged

    def problem(self, row: int, message: str) -> None:
        self.problems.append(RowProblem(row, one_line(message)))

    def count(self, outcome: Outcome) -> None:
        arrival, painting = outcome.arrival, outcome.painting
        self.source_keys.add(arrival.source_key)
        self.created += outcome.created
        self.updated += outcome.changed and not outcome.created
        self.unchanged += not outcome.changed
        self.without_image += not outcome.has_picture
        if outcome.changed and not outcome.created and len(self.examples) < EXAMPLES:
            self.examples.append(outcome)
        if outcome.fetched.prepared and painting:
            self.pictured[painting.pk] = arrival.record.row
        if outcome.fetched.problem:
            self.problem(arrival.record.row, outcome.fetched.problem)
        if arrival.replaces and arrival.held and "title" in outcome.changes:
            message = _(
                "It looks like another work than “%(title)s”, whose identifier it has and whose place it takes."
            )
            self.problem(arrival.record.row, message % {"title": arrival.held.current["title"][:80]})
        if arrival.record.status and "status" not in arrival.said:
            message = _("Its status “%(status)s” was not read. Write published, draft or withdrawn.")
            self.problem(arrival.record.row, message % {"status": arrival.record.status[:40]})
        if outcome.created and "title" not in arrival.said:
            self.problem(arrival.record.row, _("It has no title, so it is called “Untitled”."))

    def sorted_problems(self) -> list[dict[str, Any]]:
        return [{"row": each.row, "message": each.message} for each in sorted(self.problems, key=lambda p: p.row)]

    def as_json(self, *, dry_run: bool) -> dict[str, Any]:
        result = {name: getattr(self, name) for name in COUNTS} | {"problems": self.sorted_problems()}
        return result | {"paintings": list(map(listed, self.arrivals))} if dry_run else result


def listed(arrival: Arrival) -> dict[str, Any]:
    values = {name: arrival.said.get(name, None if name.startswith("year") else "") for name in LISTED}
    known = arrival.held.current["title"] if arrival.held else _("Untitled")
    return {"ref": arrival.ref} | values | {"title": values["title"] or known}
