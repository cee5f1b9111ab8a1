"""A painting's makers. Only those that the source has added, dropped, moved or corrected since last time change.

A maker is a dict of MAKER_PARTS. One that a painting has also holds its artist's `id`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

from museum.importing.fields import SHARED_MAKER_PARTS, Values
from museum.importing.matching.readings import is_joint_text
from museum.importing.matching.values import clean_maker
from museum.importing.parsing.export_cells import ExportedRow
from museum.importing.writing.artists import Artists
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.parts import Edit, Part, merged_order, reverted_order
from museum.importing.writing.rereading import as_maker, makers_last_said
from museum.importing.writing.shared_texts import may_correct
from museum.lifespans import different_people
from museum.models import ArtistAlias, FurtherMaker, Painting, SplitName
from museum.models.makers import Maker
from museum.text import fold

# An artist's key, and how often the list has named them before.
Keyed = dict[tuple[str, int], Values]
# Whether a part takes the `new` value. It is given the part, and its new, last and current values.
Rule = Callable[[str, str, str | None, str], bool]


def _by_source(part: str, new: str, last: str | None, current: str) -> bool:
    if part == "name":
        return current == last
    if part not in SHARED_MAKER_PARTS:
        return new != (last or "")
    means_a_namesake = part == "dates" and new != last and different_people(new, current)
    return means_a_namesake or may_correct(new, last, current)


def _by_curator(part: str, new: str, last: str | None, current: str) -> bool:
    return new != last


def _by_undo(part: str, new: str, last: str | None, current: str) -> bool:
    """The other texts are taken back among the shared ones."""
    return part in ("id", "name", "dates", "qualifier", "role") and current == last


class Makers(Part):
    name = "makers"

    def of(self, painting: Painting) -> list[Values]:
        if not painting.artist:
            return []
        first = Maker(painting.artist, painting.artist_qualifier, painting.artist_role)
        return [_values(maker) for maker in (first, *self._further[painting.pk])]

    def merge(self, outcome: Outcome) -> list[Values] | None:
        painting, export, new = outcome.painting, outcome.row.export, outcome.row.makers
        if painting is None:
            outcome.note({} if new is None else {"makers": new})
            return self._with_splits(new) if new else None
        if export:
            merged = self._after_export(outcome, painting, export) if export.is_edited("artist") else None
        elif new is None:
            merged = self._redated(outcome, painting) if outcome.said.get("artist_dates") else None
        else:
            merged = None if new == outcome.last.get("makers") else self._after_source(outcome, painting, new)
        return None if merged is None or merged == self.of(painting) else self._with_splits(merged)

    def reverted(self, painting: Painting, before: list[Values], after: list[Values]) -> list[Values] | None:
        current = self.of(painting)
        held, old, new = (self._keyed(makers, current) for makers in (current, after, before))
        makers = _corrected(reverted_order(list(new), list(old), held), held, old, new, _by_undo)
        return None if makers == current else makers

    def assign(self, edits: Sequence[Edit]) -> None:
        artists = Artists(edits)
        self._assigned = [_found(edit, artists) for edit in edits]
        artists.save_new()
        for edit, makers in zip(edits, self._assigned, strict=True):
            painting = edit.painting
            painting.artist, painting.artist_qualifier, painting.artist_role = makers[0] if makers else (None, "", "")
            if painting.pk:
                edit.changes["makers"] = list(map(_values, makers))

    def save(self, edits: Sequence[Edit]) -> None:
        if had_several := [edit.painting for edit in edits if len(edit.before.get("makers", [])) > 1]:
            FurtherMaker.objects.filter(painting__in=had_several).delete()
        FurtherMaker.objects.bulk_create(
            FurtherMaker(painting=edit.painting, position=position, **maker._asdict())
            for edit, makers in zip(edits, self._assigned, strict=True)
            for position, maker in enumerate(makers[1:])
        )

    def _redated(self, outcome: Outcome, painting: Painting) -> list[Values] | None:
        """A sheet of dates alone speaks of the artist whom the painting has."""
        if len(current := self.of(painting)) != 1:
            return None
        old = {"name": current[0]["name"], "dates": outcome.last.get("artist_dates", "")}
        return self._merged(current, [old], [old | {"dates": outcome.said["artist_dates"]}], _by_source)

    def _after_source(self, outcome: Outcome, painting: Painting, given: list[Values]) -> list[Values] | None:
        last, current = outcome.last, self.of(painting)
        if outcome.row.record.image_only and current:
            # What is read from an image's name or metadata overrules no curator.
            return None
        said = makers_last_said(outcome, given, current) if is_joint_text(last) else last["makers"]
        old, new = self._keyed(said, current), self._keyed(given, current)
        makers = [{"qualifier": "", "role": ""} | maker for maker in _without_stale_dates(old, new)]
        merged = self._merged(current, said, makers, _by_source)
        outcome.note({"makers": _notes(old, new, self._keyed(merged, current))})
        return merged

    def _after_export(self, outcome: Outcome, painting: Painting, export: ExportedRow) -> list[Values] | None:
        current, taken = self.of(painting), outcome.last
        export = export.ungarbled([text for maker in current for text in maker.values() if isinstance(text, str)])
        if not export.is_edited("artist"):
            return None
        names = [*(maker["name"] for maker in current), *(alias.name for alias in self._aliases(current))]
        new = [maker for maker in map(clean_maker, export.makers(names)) if fold(maker["name"])]
        old = taken.get("makers", list(export.exported("artist", names)))
        if "makers" not in taken and taken.keys() & {"artist", "artist_dates"}:
            # Taken from this export while a painting had one maker.
            old[:1] = [(old or [{"name": ""}])[0] | as_maker(taken)]
        outcome.note({"makers": new})
        return self._merged(current, old, new, _by_curator)

    def _merged(self, current: list[Values], said: list[Values], given: list[Values], rule: Rule) -> list[Values]:
        held, old, new = (self._keyed(makers, current) for makers in (current, said, given))
        reattributes = old.keys() - new.keys() or (new and not old)
        if reattributes and held.keys().isdisjoint(old | new):
            # So has a curator, and where both changed a field, the file wins.
            return given
        return _corrected(merged_order(list(old), list(new), held), held, old, new, rule)

    def _keyed(self, makers: list[Values], current: list[Values]) -> Keyed:
        """A name that one of the `current` makers used to go by stands for them."""
        held = {maker["id"]: fold(maker["name"]) for maker in current}
        keys = [fold(maker["name"]) for maker in makers]
        if held and not set(keys) <= set(held.values()):
            renamed = {alias.key: held[alias.artist_id] for alias in self._aliases(current)}
            keys = [key if key in held.values() else renamed.get(key, key) for key in keys]
        return {(key, Counter(keys[:at])[key]): maker for at, (key, maker) in enumerate(zip(keys, makers, strict=True))}

    def _with_splits(self, makers: list[Values]) -> list[Values]:
        """A name that a curator has split gives way to its makers."""
        if not self._splits:
            return makers
        found = []
        for maker in makers:
            parts = None if "id" in maker else self._splits.get(fold(maker["name"]))
            shared = {part: maker.get(part, "") for part in ("qualifier", "role")}
            found += [shared | each for each in parts] if parts else [maker]
        return found

    @cached_property
    def _splits(self) -> dict[str, list[Values]]:
        return dict(SplitName.objects.values_list("key", "makers"))

    def _aliases(self, makers: list[Values]) -> list[ArtistAlias]:
        return [alias for maker in makers for alias in self._all_aliases[maker["id"]]]

    @cached_property
    def _all_aliases(self) -> defaultdict[int | None, list[ArtistAlias]]:
        aliases = defaultdict(list)
        for alias in ArtistAlias.objects.exclude(artist=None).exclude(key=""):
            aliases[alias.artist_id].append(alias)
        return aliases

    @cached_property
    def _further(self) -> defaultdict[int, list[Maker]]:
        further = defaultdict(list)
        for each in FurtherMaker.objects.filter(painting__in=self.paintings).select_related("artist"):
            further[each.painting_id].append(Maker(each.artist, each.qualifier, each.role))
        return further


def _values(maker: Maker) -> Values:
    shared = {part: getattr(maker.artist, part) for part in ("id", "name", *SHARED_MAKER_PARTS)}
    return shared | {"qualifier": maker.qualifier, "role": maker.role}


def _found(edit: Edit, artists: Artists) -> list[Maker]:
    """Two names may lead to one artist, who is then listed once."""
    makers: list[Maker] = []
    for values in edit.changes["makers"]:
        artist = artists.meant(values, edit)
        if artist and (maker := Maker(artist, values.get("qualifier", ""), values.get("role", ""))) not in makers:
            makers.append(maker)
    return makers


def _corrected(order: list[tuple[str, int]], held: Keyed, old: Keyed, new: Keyed, rule: Rule) -> list[Values]:
    """The makers in this order, with the corrections that the rule allows to those that are `held`."""
    makers = []
    for key in order:
        maker, last = dict(held.get(key) or new[key]), old.get(key, {})
        for part, value in new.get(key, {}).items():
            # A former name is no new spelling.
            if rule(part, value, last.get(part), maker[part]) and (part != "name" or fold(value) == key[0]):
                maker[part] = value
        makers.append(maker)
    return makers


def _without_stale_dates(old: Keyed, new: Keyed) -> list[Values]:
    """A new name does not take the dates and the biography that were left over from the one it replaces."""
    dropped = [maker for key, maker in old.items() if key not in new]
    stale = {(part, maker[part]) for maker in dropped for part in SHARED_MAKER_PARTS if part in maker}
    return [
        maker if key in old else dict(item for item in maker.items() if item not in stale) for key, maker in new.items()
    ]


def _notes(old: Keyed, new: Keyed, held: Keyed) -> list[Values]:
    """The source may correct a biography that it gave, even if a sheet without one has come between.

    One that reached no artist is not noted, so that it still counts once a curator has split a joint name.
    """
    notes = []
    for key, maker in new.items():
        earlier = {part: text for part, text in old.get(key, {}).items() if part in SHARED_MAKER_PARTS}
        own = {part: text for part, text in maker.items() if part not in SHARED_MAKER_PARTS}
        notes.append(earlier | maker if key in held else own)
    return notes
