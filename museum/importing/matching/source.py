"""Deciding which source a file's rows belong to. Its content decides; its name and format do not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from django.db.models import Max
from django.utils.translation import gettext as _

from museum.importing.fields import Values
from museum.importing.matching.hidden_images import hold_back_hidden_images
from museum.importing.matching.pairing import FileIndex, Pairing, Pairs
from museum.importing.matching.rows import ImportRow, rows_of, short_digest
from museum.importing.matching.same_work import Verdict, agrees, same_picture
from museum.importing.matching.stored import StoredPainting, label_in_words, stored_paintings
from museum.importing.records import ImportRefused, Record
from museum.models import Source
from museum.models.imports import FormerRef, export_refs

# How the key of a source that was made for a file begins.
FILE_SOURCE = "file-"
# As `Import.target`: the file is no version of an earlier one.
NEW_SOURCE = "new"

BySource = dict[str, list[StoredPainting]]


class AmbiguousSource(ImportRefused):
    """The file may or may not be a new version of `source`: somebody has to say."""

    def __init__(self, source: Source, pairs: Pairs) -> None:
        self.source = source
        self.examples = [
            (row.number, label_in_words(row.values, row.ref), label_in_words(stored.label, stored.ref))
            for row, (stored, verdict) in pairs.items()
            if verdict is not Verdict.SAME
        ][:5]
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
    """A source that the file may be a version of."""

    key: str
    pairs: Pairs

    def count(self, *verdicts: Verdict) -> int:
        return sum(verdict in verdicts for _stored, verdict in self.pairs.values())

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
            row.folded("artist")
            for row, (stored, verdict) in self.pairs.items()
            if verdict is Verdict.RETITLED and agrees(row, stored, "artist") and agrees(row, stored, "date") is None
        ]
        return len(set(artists)) > 1 and len(artists) > len(self.pairs) / 2


def match_named(records: Iterable[Record], key: str) -> Iterator[ImportRow]:
    """Match by ref alone. A museum's own identifiers can be trusted, so its rows need not all be read first."""
    by_ref = {stored.ref: stored for stored in stored_paintings(key)}
    for row in rows_of(records):
        row.source_key, row.stored = key, by_ref.get(row.ref)
        _leave_out_if_deleted(row)
        yield row


def match_file(records: Iterable[Record], name: str, target: str = "") -> list[ImportRow]:
    """`target` is a source's key, NEW_SOURCE, or "" to go by the content. Raises AmbiguousSource."""
    rows = list(rows_of(records))
    sources: BySource = defaultdict(list)
    for stored in stored_paintings():
        sources[stored.source_key].append(stored)
    _match_exported([row for row in rows if row.record.export_key and not row.refusal], sources)
    if others := [row for row in rows if not row.record.export_key and not row.refusal]:
        claimed = {row.stored for row in rows}
        unclaimed = {key: [stored for stored in each if stored not in claimed] for key, each in sources.items()}
        own_key = _match_by_content(others, unclaimed, name, target)
        _assign_refs(others, own_key, sources)
        for row in others:
            _leave_out_if_deleted(row)
        hold_back_hidden_images(others, chain(*sources.values()))
    return rows


def _match_by_content(rows: list[ImportRow], sources: BySource, name: str, target: str) -> str:
    """Give the rows their paintings. Returns the key of the source for the rows that have none."""
    accepted = _accepted(FileIndex(rows), sources, name, target)
    for candidate in reversed(accepted):
        for row, (stored, verdict) in candidate.pairs.items():
            row.stored, row.source_key, row.replaces = stored, stored.source_key, verdict is Verdict.OTHER
    if target.startswith(FILE_SOURCE):
        return target
    for candidate in accepted:
        # A stray match says nothing of the other rows.
        paired = len(candidate.pairs)
        is_version = paired >= len(rows) / 2 or (paired > 1 and paired >= len(sources[candidate.key]) / 2)
        if is_version and candidate.key.startswith(FILE_SOURCE):
            return candidate.key
    return new_source_key(row.ref + row.folded("title") for row in rows)


def _leave_out_if_deleted(row: ImportRow) -> None:
    """Leave out a row whose painting was deleted, unless it is another work that merely has the same ref."""
    if row.stored and row.stored.deleted:
        row.stored, row.deleted = None, not row.replaces


def new_source_key(content: Iterable[str]) -> str:
    """A key that no source has yet. Two runs of one new file that start together get the same."""
    return FILE_SOURCE + short_digest([str(Source.objects.aggregate(last=Max("pk"))["last"]), *content])


def _match_exported(rows: list[ImportRow], sources: BySource) -> None:
    """Match by the export key, which may hold a ref that has since been changed or deleted."""
    keys = {row.source_key for row in rows}
    present = {stored.pk: stored for key in keys for stored in sources.get(key, []) if stored.pk}
    former = FormerRef.objects.filter(source_key__in=keys).values_list("source_key", "ref", "painting")
    known = {(key, ref): present.get(painting) for key, ref, painting in former}
    for pk, stored in reversed(present.items()):
        known |= dict.fromkeys(export_refs(stored.source_key, stored.ref, pk), stored)
    for row in rows:
        row.stored = known.get(identity := (row.source_key, row.ref))
        row.deleted = identity in known and not row.stored
        if row.stored:
            row.ref = row.stored.ref


def _accepted(index: FileIndex, sources: BySource, name: str, target: str) -> list[Candidate]:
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
        pairs = {row: pair for row, pair in pairs.items() if not row.record.derived_ref or same_picture(row, pair[0])}
    return Candidate(key, pairs)


def _assign_refs(rows: list[ImportRow], own_key: str, sources: BySource) -> None:
    """A painting keeps its ref, unless that was derived and the file now gives one."""
    taken = {(key, stored.ref) for key, paintings in sources.items() for stored in paintings}
    for row in rows:
        stored, record = row.stored, row.record
        row.source_key = row.source_key or own_key
        wanted = row.source_key, row.ref
        if stored and record.image_only and not stored.deleted:
            _keep_what_is_new(row, stored.imported)
        if stored and (record.derived_ref or not stored.imported.get("derived_ref") or wanted in taken):
            row.ref = stored.ref
            continue
        number = 1
        while (row.source_key, row.ref) in taken:
            number += 1
            row.ref = f"{wanted[1]}~{number}"
        taken.add((row.source_key, row.ref))


def _keep_what_is_new(row: ImportRow, imported: Values) -> None:
    """An image's name and metadata add to what the image said before. They correct nothing, and add to no table."""
    is_loose = imported.get("loose")
    row.values = {name: value for name, value in row.values.items() if is_loose and name not in imported}
    if "artist" not in row.values:
        row.makers = None
        row.values.pop("artist_dates", None)
