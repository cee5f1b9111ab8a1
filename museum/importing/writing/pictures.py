"""A painting's images. Only those that the source has added, dropped, moved or captioned since last time change.

An image is a dict of its `digest`, its `name` and its `caption`.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from museum.importing.fields import Values
from museum.importing.matching.rows import FetchedImage, ImportRow
from museum.importing.matching.stored import FIRST_IMAGE, noted_images
from museum.importing.parsing.export_cells import ExportedRow, digest_in, is_garbled
from museum.importing.records import RecordImage
from museum.importing.sources.files import image_key
from museum.importing.tables.cells import one_line
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.parts import Edit, Part, merged_order, replacements, reverted_order
from museum.models import FurtherImage, Painting, Picture

ByDigest = dict[str, Values]


class Pictures(Part):
    name = "images"

    def of(self, painting: Painting) -> list[Values]:
        return self._held[painting.pk] if painting.picture_id else []

    def merge(self, outcome: Outcome) -> list[Values] | None:
        row, painting = outcome.row, outcome.painting
        if painting and row.export and row.export.is_edited("image"):
            return self._after_export(outcome, painting, row.export)
        if not row.fetches:
            return None
        old = noted_images(outcome.imported)
        new = _notes(row, old)
        if row.record.image_only or row.record.further_images is None or not row.record.image_name:
            # It lists no images, so one that has not come is not dropped.
            new += [note for note in old[len(new) :] if note.get("digest") not in _by_digest(new)]
        if new == old:
            return None
        for key in (*FIRST_IMAGE.values(), "further_images"):
            outcome.imported.pop(key, None)
        outcome.imported |= {FIRST_IMAGE[part]: text for part, text in new[0].items()}
        outcome.imported |= {"further_images": new[1:]} if new[1:] else {}
        current = self.of(painting) if painting else []
        images = _merged(current, old, new, typed=False)
        if outcome.rereads and current and current[0]["digest"] not in _by_digest(old):
            # The image that a curator gave it still leads, though the row's own is found at last.
            images.sort(key=lambda image: image["digest"] != current[0]["digest"])
        return None if images == current else images

    def reverted(self, painting: Painting, before: list[Values], after: list[Values]) -> list[Values] | None:
        held, old, new = map(_by_digest, (self.of(painting), after, before))
        images = [held.get(digest) or new[digest] for digest in reverted_order(list(new), list(old), held)]
        for at, image in enumerate(images):
            if (digest := image["digest"]) in new and image["caption"] == old.get(digest, {}).get("caption"):
                images[at] = new[digest]
        return None if images == self.of(painting) else images

    def assign(self, edits: Sequence[Edit]) -> None:
        digests = {image["digest"] for edit in edits for image in edit.changes["images"]}
        self._pictures = Picture.objects.defer("fingerprint").in_bulk(digests, field_name="digest")
        for edit in edits:
            images = edit.changes["images"] = [
                each for each in edit.changes["images"] if each["digest"] in self._pictures
            ]
            edit.painting.picture = self._pictures[images[0]["digest"]] if images else None
            edit.painting.image_caption = images[0]["caption"] if images else ""

    def save(self, edits: Sequence[Edit]) -> None:
        if had_several := [edit.painting for edit in edits if len(edit.before.get("images", [])) > 1]:
            FurtherImage.objects.filter(painting__in=had_several).delete()
        FurtherImage.objects.bulk_create(
            FurtherImage(
                painting=edit.painting, picture=self._pictures[each["digest"]], caption=each["caption"], position=at
            )
            for edit in edits
            for at, each in enumerate(edit.changes["images"][1:])
        )

    def _after_export(self, outcome: Outcome, painting: Painting, export: ExportedRow) -> list[Values] | None:
        current = self.of(painting)
        exported = export.exported("image", [image["name"] for image in current])
        old = outcome.last.get("images", [image | {"digest": digest_in(image["name"])} for image in exported])
        new = _notes(outcome.row, old)
        outcome.note({"images": new})
        images = _merged(current, old, new, typed=True)
        return None if images == current else images

    @cached_property
    def _held(self) -> defaultdict[int, list[Values]]:
        parts = "picture__digest", "picture__original"
        leading = Painting.objects.filter(pk__in=self.paintings).values_list("pk", *parts, "image_caption")
        further = FurtherImage.objects.filter(painting__in=self.paintings).values_list("painting", *parts, "caption")
        held = defaultdict(list)
        for painting, digest, original, caption in (*leading, *further):
            held[painting].append({"digest": digest, "name": original, "caption": caption})
        return held


def _by_digest(images: list[Values]) -> ByDigest:
    """The same file twice counts once."""
    found: ByDigest = {}
    for image in images:
        if image.get("digest"):
            found.setdefault(image["digest"], image)
    return found


def _notes(row: ImportRow, old: list[Values]) -> list[Values]:
    """What the row says of each image. In place of one that cannot be had, the one that it gave before stays."""
    digests = {fetched.digest for fetched in row.fetches}
    notes = []
    for at, (image, fetched) in enumerate(zip(row.images, row.fetches, strict=True)):
        in_place = old[at] if at < len(old) else {}
        if fetched.is_usable:
            same = next((note for note in old if note.get("digest") == fetched.digest), {})
            note = same | _note(image, fetched)
            # The table's own name for it is the one to recognise when the table comes again.
            if named := (in_place if row.record.image_only else {} if fetched.identity else same).get("name"):
                note["name"] = named
        elif in_place.get("digest") and in_place["digest"] not in digests:
            note = dict(in_place)
        elif image.name:
            note = {"name": one_line(image.name)}
        else:
            note = {part: text for part, text in in_place.items() if part != "digest"}
        notes.append(note if image.caption is None else note | {"caption": image.caption})
    return notes


def _note(image: RecordImage, fetched: FetchedImage) -> Values:
    # A dry run has only the identity of an image that it did not read.
    parts = {"identity": fetched.identity, "digest": fetched.digest or fetched.identity, "name": one_line(image.name)}
    return {part: text for part, text in parts.items() if text}


def _merged(current: list[Values], said: list[Values], given: list[Values], *, typed: bool) -> list[Values]:
    held, old, new = map(_by_digest, (current, said, given))
    # A new scan keeps the caption of the one that it replaces.
    replaced = {
        other: one
        for one, other in replacements(list(old), list(new)).items()
        if one == next(iter(old)) or image_key(old[one].get("name", "")) == image_key(new[other].get("name", ""))
    }
    images = []
    for digest in merged_order(list(old), list(new), held):
        former = digest if digest in held else replaced.get(digest, "")
        caption = held[former]["caption"] if former in held else ""
        last = old.get(former, {}).get("caption", None if typed else "") if former in held else None
        if (wanted := new.get(digest, {}).get("caption")) not in (None, last) and not is_garbled(wanted, caption):
            caption = wanted
        images.append({"digest": digest, "name": (held.get(digest) or new[digest]).get("name", ""), "caption": caption})
    return images
