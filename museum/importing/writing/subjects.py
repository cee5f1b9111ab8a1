"""The subjects of a batch of paintings: merging them as sets, and saving them at once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from museum import bulk_edits, name_edits
from museum.importing.parsing.export_cells import is_garbled
from museum.importing.parsing.export_keys import exported_among
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.parts import Edit, Part
from museum.models import Painting, PaintingSubject, Subject, SubjectAlias
from museum.text import fold


class _Link(NamedTuple):
    """A row of `PaintingSubject`, with its subject's name."""

    pk: int
    subject: int
    name: str


class Subjects(Part):
    """It reads nothing until it is asked, and most batches never ask."""

    name = "subjects"

    def of(self, painting: Painting) -> list[str]:
        """The names that it has, in the order of `_merged`."""
        return _in_order({key: link.name for key, link in self._held[painting.pk].items()})

    def merge(self, outcome: Outcome) -> list[str] | None:
        painting, export, new = outcome.painting, outcome.row.export, outcome.said.get("subjects")
        if new is None or painting is None:
            return new or None
        old, held = outcome.last.get("subjects"), self.of(painting)
        if export:
            old = exported_among([*new, *self._spellings(painting)], export.key, "subjects") if old is None else old
            old, new = _ungarbled(old, held), _ungarbled(new, held)
        names = self._merged(painting, old or [], new, typed=outcome.typed)
        return None if names == held else names

    def reverted(self, painting: Painting, before: list[str], after: list[str]) -> list[str]:
        return self._merged(painting, after, before, typed=False)

    def _spellings(self, painting: Painting) -> list[str]:
        """Every name by which its subjects go, or went before a merge or a renaming."""
        return self.of(painting) + [name for key in self._held[painting.pk] for name in self._former_names[key]]

    def _merged(self, painting: Painting, old: Collection[str], new: Collection[str], *, typed: bool) -> list[str]:
        """Its names once a list that said `old` says `new`. Only the difference counts, so a curator's edits stay."""
        before, after = self._present(old, typed), self._present(new, typed)
        held = {fold(name): name for name in self.of(painting)}
        kept = {key: name for key, name in held.items() if key in after or key not in before}
        added = {key: name for key, name in after.items() if key not in before}
        # A name is shared, so a list corrects only the spelling that it gave.
        corrected = {fold(name) for name in kept.values() if name in old and name not in new}
        return _in_order(added | kept | {fold(name): name for name in new if fold(name) in corrected})

    def save(self, edits: Sequence[Edit]) -> None:
        added, dropped = [], []
        respelt: dict[str, str] = {}
        for edit in edits:
            painting = edit.painting
            wanted, held = self._present(edit.changes["subjects"], edit.typed), self._held[painting.pk]
            added += [(painting.pk, key, name) for key, name in wanted.items() if key not in held]
            dropped += [link for key, link in held.items() if key not in wanted]
            respelt |= {key: wanted[key] for key, link in held.items() if wanted.get(key, link.name) != link.name}
        for subject in Subject.objects.filter(key__in=respelt):
            subject.name = respelt[subject.key]
            subject.save()
        if added:
            # A new subject is spelt as in the first row that has it.
            ids = self._ids({key: name for _painting, key, name in reversed(added)})
            bulk_edits.link_subjects([(painting, ids[key]) for painting, key, _name in added])
        if dropped:
            PaintingSubject.objects.filter(pk__in=[link.pk for link in dropped]).delete()
            bulk_edits.delete_unused_subjects(link.subject for link in dropped)

    def _ids(self, names: dict[str, str]) -> dict[str, int]:
        """The subjects of these keys. Those that are missing are made, at once: a catalogue may bring thousands."""
        found = Subject.objects.order_by().values_list("key", "pk")
        ids = dict(found.filter(key__in=names))
        # In order, so that two imports cannot each wait for the other's new subject.
        if new := sorted(names.keys() - ids.keys() - self._successors.keys()):
            slugs = Subject.free_slugs([names[key] for key in new])
            rows = (Subject(name=names[key], key=key, slug=slug) for key, slug in zip(new, slugs, strict=True))
            Subject.objects.bulk_create(rows, ignore_conflicts=True)
            ids |= dict(found.filter(key__in=new))
        # A deleted one that was typed again, or one whose slug another import has just taken.
        return ids | {key: name_edits.subject_called(names[key]).pk for key in names.keys() - ids.keys()}

    def _present(self, names: Iterable[str], typed: bool) -> dict[str, str]:
        """By key, what these are called now. One that a curator deleted comes back only if a curator `typed` it."""
        present: dict[str, str] = {}
        for name in names:
            if (key := fold(name)) in self._successors:
                name = self._successors[key] or (name if typed else "")
                key = fold(name)
            present.setdefault(key, name)
        present.pop("", None)
        return present

    @cached_property
    def _held(self) -> defaultdict[int, dict[str, _Link]]:
        """By painting, and then by the subject's key."""
        held: defaultdict[int, dict[str, _Link]] = defaultdict(dict)
        links = PaintingSubject.objects.filter(painting__in=self.paintings)
        for painting, key, *link in links.values_list("painting", "subject__key", "pk", "subject", "subject__name"):
            held[painting][key] = _Link(*link)
        return held

    @cached_property
    def _aliases(self) -> list[tuple[str, str, str | None]]:
        unused = SubjectAlias.objects.exclude(key__in=Subject.objects.values("key"))
        return list(unused.order_by("pk").values_list("key", "name", "subject__name"))

    @cached_property
    def _successors(self) -> dict[str, str | None]:
        """The present name for each former key; None for a deleted subject."""
        return {key: successor for key, _name, successor in self._aliases}

    @cached_property
    def _former_names(self) -> defaultdict[str, list[str]]:
        names = defaultdict(list)
        for _key, name, successor in self._aliases:
            names[fold(successor or "")].append(name)
        return names


def _in_order(names: dict[str, str]) -> list[str]:
    return [names[key] for key in sorted(names)]


def _ungarbled(names: list[str], held: list[str]) -> list[str]:
    """With the painting's own names in place of what Excel made of them."""
    return [meant for name in names for meant in [own for own in held if is_garbled(name, own)] or [name]]
