"""Deciding which source a file's rows belong to. Its content decides; its name and format do not."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from django.db.models import Max
from django.utils.translation import gettext as _

from museum.importing.matching.pairing import FileIndex, Pairing, Pairs
from museum.importing.matching.same_work import Arrival, Held, Verdict, file_name, holdings
from museum.importing.records import ImportRefused, Marking, RowProblem, Rows
from museum.importing.tables.cells import one_line
from museum.importing.writing.merging import said_by
from museum.models import Painting, Source
from museum.models.former_refs import FormerRef, export_refs

FILE_SOURCE = "file-"
NEW_SOURCE = "new"
LONGEST_REF = 240


class AmbiguousSource(ImportRefused):
    """The file may or may not be a new version of `source`: somebody has to say."""

    def __init__(self, source: Source, pairs: Pairs) -> None:
        self.source = source
        doubtful = [(new, held) for new, (held, verdict) in pairs.items() if verdict is not Verdict.SAME]
        self.examples = [
            (new.record.row, _label(new.said, new.ref), _label(held.current, held.ref)) for new, held in doubtful[:5]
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
            for new, (held, verdict) in self.pairs.items()
            if verdict is Verdict.RETITLED and new.agrees(held, "artist") and new.agrees(held, "date") is None
        ]
        return len(set(artists)) > 1 and len(artists) > len(self.pairs) / 2


def arrivals_of(rows: Rows) -> Iterator[Arrival | RowProblem]:
    """Every record with a ref of its own, or with the reason why it cannot be imported."""
    first_row: dict[tuple[str, str], int] = {}
    repeats: Counter[str] = Counter()
    for record in rows:
        if isinstance(record, RowProblem):
            yield record
            continue
        arrival = Arrival(record)
        arrival.ref = one_line(record.ref)
        if record.stamp:
            arrival.source_key, arrival.ref = record.stamp.source_key, record.stamp.ref
        elif not arrival.ref:
            record.derived_ref = True
            told = [arrival.folded(name) for name in ("title", "artist", "date", "dimensions", "medium")]
            ref = _digest([*told, file_name(record.image_name)])
            repeats[ref] += 1
            arrival.ref = ref if repeats[ref] == 1 else f"{ref}-{repeats[ref]}"
        identity = arrival.source_key, arrival.ref
        if len(arrival.ref) > (255 if record.stamp else LONGEST_REF):
            arrival.refusal = _("Its identifier is over %(limit)d characters long.") % {"limit": LONGEST_REF}
        elif identity in first_row:
            arrival.refusal = (
                _("Its enfilade_key is the same as row %(row)d's. Empty that cell if this is a new painting.")
                if record.stamp
                else _("Its identifier “%(ref)s” is also on row %(row)d, so it was left out. Give it one of its own.")
            ) % {"ref": arrival.ref, "row": first_row[identity]}
        first_row.setdefault(identity, record.row)
        yield arrival


def match_named(rows: Rows, key: str) -> Iterator[Arrival | RowProblem]:
    """A museum's own identifiers can be trusted, so its rows need not all be read first."""
    held = {painting.ref: painting for painting in holdings(key)}
    for arrival in arrivals_of(rows):
        if isinstance(arrival, Arrival):
            arrival.source_key, arrival.held = key, held.get(arrival.ref)
            _part_from_deleted(arrival)
        yield arrival


def match_file(rows: Rows, name: str, target: str = "") -> list[Arrival | RowProblem]:
    """`target` is a source's key, NEW_SOURCE, or "" to go by the content. Raises AmbiguousSource."""
    items = list(arrivals_of(rows))
    arrivals = [item for item in items if isinstance(item, Arrival) and not item.refusal]
    sources: dict[str, list[Held]] = defaultdict(list)
    for held in holdings():
        sources[held.source_key].append(held)
    _match_stamped([arrival for arrival in arrivals if arrival.record.stamp], sources)
    claimed = {arrival.held.pk for arrival in arrivals if arrival.held}
    plain = [arrival for arrival in arrivals if not arrival.record.stamp]
    free = {key: [held for held in each if held.pk not in claimed] for key, each in sources.items()}
    accepted = _accepted(FileIndex(plain), free, name, target) if plain else []
    for candidate in reversed(accepted):
        for arrival, (held, verdict) in candidate.pairs.items():
            arrival.held, arrival.source_key, arrival.replaces = held, held.source_key, verdict is Verdict.OTHER
    own = (each.key for each in accepted if each.key.startswith(FILE_SOURCE) and _is_version(each, plain, free))
    home = (
        target
        if target.startswith(FILE_SOURCE)
        else next(own, "") or new_source_key(a.ref + a.folded("title") for a in plain)
    )
    _settle(plain, home, sources)
    for arrival in arrivals:
        _part_from_deleted(arrival)
    _hold_back_hidden_images(plain, chain(*sources.values()))
    return items


def _hold_back_hidden_images(arrivals: list[Arrival], paintings: Iterable[Held]) -> None:
    """An image that comes without a table must not show, under another name, a painting that is kept from view."""
    hidden = {held.digest: held for held in paintings if held.digest and held.is_kept_from_view}
    for arrival in arrivals if hidden else ():
        if arrival.record.loose and not arrival.held and (held := hidden.get(arrival.digest)):
            reason = _("Its image is that of %(label)s, which is not public.") % {
                "label": _label(held.current, held.ref)
            }
            arrival.record.marking = Marking(Painting.Status.DRAFT, reason)
            arrival.said = said_by(arrival.record)


def _is_version(candidate: Candidate, rows: list[Arrival], sources: dict[str, list[Held]]) -> bool:
    """Whether the file's new rows belong to the source too. A stray match says nothing of the other rows."""
    paired = len(candidate.pairs)
    return paired >= len(rows) / 2 or (paired > 1 and paired >= len(sources[candidate.key]) / 2)


def _part_from_deleted(arrival: Arrival) -> None:
    """A row that is another work may take a deleted painting's ref."""
    if arrival.held and arrival.held.deleted:
        arrival.held, arrival.deleted = None, not arrival.replaces


def new_source_key(content: Iterable[str]) -> str:
    """Two runs of one new file that start together arrive at the same source."""
    return FILE_SOURCE + _digest([str(Source.objects.aggregate(last=Max("pk"))["last"]), *content])


def _match_stamped(arrivals: list[Arrival], sources: dict[str, list[Held]]) -> None:
    keys = {arrival.source_key for arrival in arrivals}
    present = {held.pk: held for key in keys for held in sources.get(key, []) if not held.deleted}
    former = FormerRef.objects.filter(source_key__in=keys).values_list("source_key", "ref", "painting")
    known = {(key, ref): present.get(painting) for key, ref, painting in former}
    for held in reversed(present.values()):
        known |= dict.fromkeys(export_refs(held.source_key, held.ref, held.pk), held)
    for arrival in arrivals:
        arrival.held = known.get(identity := (arrival.source_key, arrival.ref))
        arrival.deleted = identity in known and not arrival.held
        if arrival.held:
            arrival.ref = arrival.held.ref


def _accepted(index: FileIndex, sources: dict[str, list[Held]], name: str, target: str) -> list[Candidate]:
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


def _candidate(index: FileIndex, key: str, paintings: list[Held], *, forced: bool = False) -> Candidate:
    pairing = Pairing(index, paintings)
    pairs, enough = pairing.pairs, min(len(index.arrivals), len(paintings)) / 2
    if len(pairing.twins) > enough:
        pairs |= pairing.twins
    if not forced and len(pairs) < enough:
        # Two long lists with no identifiers can share a "Self-Portrait" by chance.
        pairs = {new: pair for new, pair in pairs.items() if not new.record.derived_ref or new.same_picture(pair[0])}
    return Candidate(key, pairs)


def _settle(arrivals: list[Arrival], home: str, sources: dict[str, list[Held]]) -> None:
    """A painting keeps its ref, unless that was derived and the file now gives one."""
    taken = {(key, held.ref) for key, paintings in sources.items() for held in paintings}
    for arrival in arrivals:
        held, record = arrival.held, arrival.record
        arrival.source_key = arrival.source_key or home
        wanted = arrival.source_key, arrival.ref
        if held and record.loose and not held.deleted:
            arrival.said = {}
        if held and (record.derived_ref or not held.imported.get("derived_ref") or wanted in taken):
            arrival.ref = held.ref
            continue
        number = 1
        while (arrival.source_key, arrival.ref) in taken:
            number += 1
            arrival.ref = f"{wanted[1]}~{number}"
        taken.add((arrival.source_key, arrival.ref))


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:12]


def _label(values: dict[str, str], ref: str) -> str:
    told = ", ".join(values[name] for name in ("artist", "date") if values.get(name))
    return one_line(f"“{values.get('title', '')[:80]}” ({told + '; ' if told else ''}{ref})")
