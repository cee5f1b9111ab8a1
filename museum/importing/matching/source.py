"""Deciding which source a file's rows belong to. Its content decides; its name and format do not."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from django.db.models import Max
from django.utils.translation import gettext as _

from museum.importing.matching.pairing import FileIndex, Pairing, Pairs
from museum.importing.matching.same_work import ImportRow, StoredPainting, Verdict, file_name, stored_paintings
from museum.importing.parsing.values import values_of
from museum.importing.records import ImportRefused, RowProblem, Rows, Visibility
from museum.importing.tables.cells import one_line
from museum.models import Painting, Source
from museum.models.former_refs import FormerRef, export_refs

FILE_SOURCE = "file-"
NEW_SOURCE = "new"
LONGEST_REF = 240


class AmbiguousSource(ImportRefused):
    """The file may or may not be a new version of `source`: somebody has to say."""

    def __init__(self, source: Source, pairs: Pairs) -> None:
        self.source = source
        doubtful = [(new, stored) for new, (stored, verdict) in pairs.items() if verdict is not Verdict.SAME]
        self.examples = [
            (new.record.row, _label(new.values, new.ref), _label(stored.label, stored.ref))
            for new, stored in doubtful[:5]
        ]
        row, new, old = self.examples[0]
        super().__init__(
            _(
                "It is not clear whether this is a new version of “%(source)s” or a different list. "
                "Row %(row)d, %(new)s, would replace %(old)s. Nothing was imported."
            )
            % {"source": source, "row": row, "new": new, "old": old}
        )


@dataclass
class Candidate:
    key: str
    pairs: Pairs

    def count(self, *verdicts: Verdict) -> int:
        return sum(verdict in verdicts for _held, verdict in self.pairs.values())

    def is_same(self) -> bool:
        paired = len(self.pairs)
        mostly = self.count(Verdict.SAME) >= paired / 2 and self.count(Verdict.OTHER) <= paired / 3
        return paired > 0 and (mostly or paired == self.count(Verdict.CLOSE) == 1)

    def is_different(self) -> bool:
        paired = len(self.pairs)
        against = self.count(Verdict.OTHER, Verdict.RETITLED)
        unlike = against >= paired / 2 and self.count(Verdict.SAME) <= paired / 4
        return not paired or (unlike and not self._may_be_translated())

    def _may_be_translated(self) -> bool:
        """Every title is new, yet row after row has the artist that it had."""
        artists = [
            new.folded("artist")
            for new, (stored, verdict) in self.pairs.items()
            if verdict is Verdict.RETITLED and new.agrees(stored, "artist") and new.agrees(stored, "date") is None
        ]
        return len(set(artists)) > 1 and len(artists) > len(self.pairs) / 2


def rows_of(records: Rows) -> Iterator[ImportRow | RowProblem]:
    """Every record with a ref of its own, or with the reason why it cannot be imported."""
    first_row: dict[tuple[str, str], int] = {}
    repeats: Counter[str] = Counter()
    for record in records:
        if isinstance(record, RowProblem):
            yield record
            continue
        row = ImportRow(record)
        row.ref = one_line(record.ref)
        if record.export_key:
            row.source_key, row.ref = record.export_key.source_key, record.export_key.ref
        elif not row.ref:
            record.derived_ref = True
            parts = [row.folded(name) for name in ("title", "artist", "date", "dimensions", "medium")]
            ref = _digest([*parts, file_name(record.image_name)])
            repeats[ref] += 1
            row.ref = ref if repeats[ref] == 1 else f"{ref}-{repeats[ref]}"
        identity = row.source_key, row.ref
        if len(row.ref) > (255 if record.export_key else LONGEST_REF):
            row.refusal = _("Its identifier is over %(limit)d characters long.") % {"limit": LONGEST_REF}
        elif identity in first_row:
            row.refusal = (
                _("Its enfilade_key is the same as row %(row)d's. Empty that cell if this is a new painting.")
                if record.export_key
                else _("Its identifier “%(ref)s” is also on row %(row)d, so it was left out. Give it one of its own.")
            ) % {"ref": row.ref, "row": first_row[identity]}
        first_row.setdefault(identity, record.row)
        yield row


def match_named(records: Rows, key: str) -> Iterator[ImportRow | RowProblem]:
    """A museum's own identifiers can be trusted, so its rows need not all be read first."""
    stored = {painting.ref: painting for painting in stored_paintings(key)}
    for row in rows_of(records):
        if isinstance(row, ImportRow):
            row.source_key, row.stored = key, stored.get(row.ref)
            _leave_out_if_deleted(row)
        yield row


def match_file(records: Rows, name: str, target: str = "") -> list[ImportRow | RowProblem]:
    """`target` is a source's key, NEW_SOURCE, or "" to go by the content. Raises AmbiguousSource."""
    items = list(rows_of(records))
    rows = [item for item in items if isinstance(item, ImportRow) and not item.refusal]
    sources: dict[str, list[StoredPainting]] = defaultdict(list)
    for stored in stored_paintings():
        sources[stored.source_key].append(stored)
    _match_exported([row for row in rows if row.record.export_key], sources)
    claimed = {row.stored.pk for row in rows if row.stored}
    unkeyed = [row for row in rows if not row.record.export_key]
    free = {key: [stored for stored in each if stored.pk not in claimed] for key, each in sources.items()}
    accepted = _accepted(FileIndex(unkeyed), free, name, target) if unkeyed else []
    for candidate in reversed(accepted):
        for row, (stored, verdict) in candidate.pairs.items():
            row.stored, row.source_key, row.replaces = stored, stored.source_key, verdict is Verdict.OTHER
    own = (each.key for each in accepted if each.key.startswith(FILE_SOURCE) and _is_version(each, unkeyed, free))
    own_key = (
        target
        if target.startswith(FILE_SOURCE)
        else next(own, "") or new_source_key(a.ref + a.folded("title") for a in unkeyed)
    )
    _assign_refs(unkeyed, own_key, sources)
    for row in rows:
        _leave_out_if_deleted(row)
    _hold_back_hidden_images(unkeyed, chain(*sources.values()))
    return items


def _hold_back_hidden_images(rows: list[ImportRow], paintings: Iterable[StoredPainting]) -> None:
    """An image that comes without a table must not show, under another name, a painting that is kept from view."""
    hidden = {stored.digest: stored for stored in paintings if stored.digest and stored.is_kept_from_view}
    for row in rows if hidden else ():
        if row.record.image_only and not row.stored and (stored := hidden.get(row.digest)):
            reason = _("Its image is that of %(label)s, which is not public.") % {
                "label": _label(stored.label, stored.ref)
            }
            row.record.visibility = Visibility(Painting.Status.DRAFT, reason)
            row.values = values_of(row.record)


def _is_version(candidate: Candidate, rows: list[ImportRow], sources: dict[str, list[StoredPainting]]) -> bool:
    """Whether the file's new rows belong to the source too. A stray match says nothing of the other rows."""
    paired = len(candidate.pairs)
    return paired >= len(rows) / 2 or (paired > 1 and paired >= len(sources[candidate.key]) / 2)


def _leave_out_if_deleted(row: ImportRow) -> None:
    """A row that is another work may take a deleted painting's ref."""
    if row.stored and row.stored.deleted:
        row.stored, row.deleted = None, not row.replaces


def new_source_key(content: Iterable[str]) -> str:
    """Two runs of one new file that start together arrive at the same source."""
    return FILE_SOURCE + _digest([str(Source.objects.aggregate(last=Max("pk"))["last"]), *content])


def _match_exported(rows: list[ImportRow], sources: dict[str, list[StoredPainting]]) -> None:
    keys = {row.source_key for row in rows}
    present = {stored.pk: stored for key in keys for stored in sources.get(key, []) if not stored.deleted}
    former = FormerRef.objects.filter(source_key__in=keys).values_list("source_key", "ref", "painting")
    known = {(key, ref): present.get(painting) for key, ref, painting in former}
    for stored in reversed(present.values()):
        known |= dict.fromkeys(export_refs(stored.source_key, stored.ref, stored.pk), stored)
    for row in rows:
        row.stored = known.get(identity := (row.source_key, row.ref))
        row.deleted = identity in known and not row.stored
        if row.stored:
            row.ref = row.stored.ref


def _accepted(index: FileIndex, sources: dict[str, list[StoredPainting]], name: str, target: str) -> list[Candidate]:
    """The sources that the file is a version of, likeliest first. It may join several earlier files into one."""
    if target:
        chosen = _candidate(index, target, sources.get(target, []), forced=True)
        return [chosen] if chosen.pairs else []
    known = {source.key: source for source in Source.objects.all()}
    candidates = [_candidate(index, key, each) for key, each in sources.items() if key != Source.SAMPLE]
    candidates.sort(
        key=lambda each: (each.count(Verdict.SAME), str(known.get(each.key)) == name, len(each.pairs)), reverse=True
    )
    if accepted := [candidate for candidate in candidates if candidate.is_same()]:
        return accepted
    for candidate in candidates:
        if candidate.key.startswith(FILE_SOURCE) and not candidate.is_different():
            raise AmbiguousSource(known[candidate.key], candidate.pairs)
    return []


def _candidate(index: FileIndex, key: str, paintings: list[StoredPainting], *, forced: bool = False) -> Candidate:
    pairing = Pairing(index, paintings)
    pairs, enough = pairing.pairs, min(len(index.rows), len(paintings)) / 2
    if len(pairing.same_label) > enough:
        pairs |= pairing.same_label
    if not forced and len(pairs) < enough:
        # Two long lists with no identifiers can share a "Self-Portrait" by chance.
        pairs = {new: pair for new, pair in pairs.items() if not new.record.derived_ref or new.same_picture(pair[0])}
    return Candidate(key, pairs)


def _assign_refs(rows: list[ImportRow], own_key: str, sources: dict[str, list[StoredPainting]]) -> None:
    """A painting keeps its ref, unless that was derived and the file now gives one."""
    taken = {(key, stored.ref) for key, paintings in sources.items() for stored in paintings}
    for row in rows:
        stored, record = row.stored, row.record
        row.source_key = row.source_key or own_key
        wanted = row.source_key, row.ref
        if stored and record.image_only and not stored.deleted:
            row.values = {}
        if stored and (record.derived_ref or not stored.imported.get("derived_ref") or wanted in taken):
            row.ref = stored.ref
            continue
        number = 1
        while (row.source_key, row.ref) in taken:
            number += 1
            row.ref = f"{wanted[1]}~{number}"
        taken.add((row.source_key, row.ref))


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:12]


def _label(values: dict[str, str], ref: str) -> str:
    parts = ", ".join(values[name] for name in ("artist", "date") if values.get(name))
    return one_line(f"“{values.get('title', '')[:80]}” ({parts + '; ' if parts else ''}{ref})")
