"""Moving ratings into the museum from a file, and out of it as rows."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

import numpy as np
from django.db import IntegrityError, connection
from django.db.models import Count, Q
from numpy.typing import NDArray

from museum.importing.records import ImportRefused, RowProblem
from museum.importing.tables.cells import one_line, protect, whole_number
from museum.jobs import Progress
from museum.models import Painting, Source
from visitors.bulk_ratings import add_visitors, store_ratings
from visitors.models import Rating, Visitor
from visitors.rating_files.columns import ITEM, RATING, SOURCE, USER
from visitors.rating_files.reading import RatingsFile, last_of_each_pair
from visitors.rating_files.scales import FIVE

# Ratings in one transaction: few enough that a visitor who rates meanwhile does not notice the wait.
BATCH = 20_000
# Ratings have an index by visitor and one by painting. Taking this many in the order of the first, and writing
# them in the order of the second, keeps a batch to a small part of both. It halves the time for millions.
SORTED_TOGETHER = 200_000
# Names the source of a painting that was added in the admin.
NO_SOURCE = "admin"

Ids = NDArray[np.int64]


@dataclass
class Outcome:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    new_visitors: int = 0
    problems: list[RowProblem] = field(default_factory=list)


def import_ratings(file: RatingsFile, source: str, progress: Progress) -> Outcome:
    """Safe to repeat, also after an interruption."""
    outcome = Outcome()
    painting = _paintings_of(file, _source_key(source), outcome.problems)[file.item]
    known = painting > 0
    outcome.skipped = int((~known).sum())
    visitor = _visitors_of(file, np.flatnonzero(np.bincount(file.user[known])), outcome)[file.user]
    rows = np.column_stack([visitor, painting, FIVE.levels(file.value)])[known]
    # Two spellings of an item may name one painting.
    rows = rows[last_of_each_pair(rows[:, 0], rows[:, 1])]
    for start in range(0, len(rows), SORTED_TOGETHER):
        part = rows[start : start + SORTED_TOGETHER]
        part[:] = part[part[:, 1].argsort(kind="stable")]
    if connection.vendor == "sqlite":
        # 64 MB. With the usual 2 MB a batch's pages are written several times, which takes a fifth longer.
        connection.cursor().execute("PRAGMA cache_size=-64000")
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        try:
            created, updated = store_ratings(batch)
        except IntegrityError as error:
            raise ImportRefused("A painting was deleted during the import. Run it again to finish it.") from error
        outcome.created += created
        outcome.updated += updated
        outcome.unchanged += len(batch) - created - updated
        progress(start + len(batch), len(rows))
    return outcome


def exported_rows() -> Iterator[list[str]]:
    """The heading, then each rating by a real visitor."""
    shared = set(Painting.objects.values("ref").annotate(n=Count("pk")).filter(n__gt=1).values_list("ref", flat=True))
    items = {
        pk: [protect(ref), protect(key or NO_SOURCE) if ref in shared else ""]
        for pk, ref, key in Painting.objects.values_list("pk", "ref", "source__key")
    }
    users = {pk: protect(name) for name, pk in _visitors_by_name().items()}
    width = 4 if shared else 3
    yield [USER, ITEM, RATING, SOURCE][:width]
    ratings = Rating.objects.order_by("visitor_id", "painting_id").values_list("visitor", "painting", "value")
    for visitor, painting, value in ratings.iterator(chunk_size=20_000):
        if visitor in users and painting in items:
            ref, source = items[painting]
            yield [users[visitor], ref, str(value), source][:width]


def _visitors_by_name() -> dict[str, int]:
    rows = Visitor.objects.filter(simulated=False).values_list("pk", "ref", "created_at")
    return {ref or _pseudonym(pk, created_at): pk for pk, ref, created_at in rows}


def _pseudonym(pk: int, created_at: datetime) -> str:
    """Lasts as long as the visitor, opens nothing, and names nobody in another museum."""
    moment = f"{int(created_at.timestamp())}.{created_at.microsecond // 1000}"
    return f"visitor-{hashlib.sha256(f'{pk} {moment}'.encode()).hexdigest()[:16]}"


def _source_key(given: str) -> str:
    if not given or given == NO_SOURCE:
        return given
    keys = list(Source.objects.filter(Q(key=given) | Q(name__iexact=given)).values_list("key", flat=True))
    if given in keys or len(keys) == 1:
        return given if given in keys else keys[0]
    known = ", ".join(map(repr, Source.objects.order_by("key").values_list("key", flat=True)[:50])) or "none"
    raise ImportRefused(f"--source should be one of this museum's sources: {known}.")


def _paintings_of(file: RatingsFile, source: str, problems: list[RowProblem]) -> Ids:
    """The painting that each of the file's items names, or 0."""
    by_ref = defaultdict(list)
    for pk, ref, key, status in Painting.objects.values_list("pk", "ref", "source__key", "status"):
        by_ref[one_line(ref)].append((pk, key or NO_SOURCE, status == Painting.Status.WITHDRAWN))
    ids = np.zeros(len(file.refs), np.int64)
    items, firsts, counts = np.unique(file.item, return_index=True, return_counts=True)
    for item, row, count in zip(items.tolist(), file.row[firsts].tolist(), counts.tolist(), strict=True):
        ref, wanted = file.refs[item][0], file.refs[item][1] or source
        named = by_ref.get(ref) or by_ref.get(whole_number(ref), [])
        found = [(pk, key, withdrawn) for pk, key, withdrawn in named if wanted in ("", key)]
        found = [painting for painting in found if not painting[2]] or found
        if len(found) == 1:
            ids[item] = found[0][0]
        else:
            problems.append(RowProblem(row, _unmatched(ref, wanted, [key for _, key, _ in found], count)))
    return ids


def _unmatched(ref: str, source: str, candidates: list[str], rows: int) -> str:
    if candidates:
        sources = " and ".join(map(repr, sorted(candidates)))
        message = f"The ref {ref!r} names paintings in the sources {sources}. Choose one with --source."
    else:
        message = f"No painting {f'in the source {source!r} ' if source else ''}has the ref {ref!r}."
    return f"{message} Later rows with this item: {rows - 1:,}." if rows > 1 else message


def _visitors_of(file: RatingsFile, users: NDArray[np.intp], outcome: Outcome) -> Ids:
    """The visitor that each of the file's users names, created for those in `users` if need be."""
    known = _visitors_by_name()
    newcomers = [name for user in users.tolist() if (name := file.users[user]) not in known]
    for start in range(0, len(newcomers), BATCH):
        add_visitors(newcomers[start : start + BATCH])
    if newcomers:
        known = _visitors_by_name()
    outcome.new_visitors = len(newcomers)
    return np.array([known.get(name, 0) for name in file.users], np.int64)
