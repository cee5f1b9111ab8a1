"""What one row does to its painting.

`Painting.imported` holds what the source last said, field by field, and these notes:
  makers                      each maker, as the parts that were given
  image, digest, image_name,  the first image's identity, its content, and what the table called it
  image_caption
  further_images              the same for each of the others
  label_values                texts by the id of their label field
  translations                texts by keys such as "title_fr"
  name_translations           those of its makers, style and subjects
  written_in                  the language of each field's own text, where that is known
  own_image_use               the image use that a curator last chose
  derived_ref, loose          the record's `derived_ref` and `image_only`
  read_in_full                its row has been read by this release or a later one
  held_back                   the record's `held_back`, while it keeps the painting a draft
  exports                     the edits taken from each export, by the version in its key
"""

from dataclasses import dataclass, field

from museum.importing.fields import Values
from museum.importing.matching.rows import ImportRow
from museum.models import ImageUse, Painting


@dataclass
class Outcome:
    row: ImportRow
    # None for a new one, until it is saved.
    painting: Painting | None
    created: bool
    # The new `Painting.imported`.
    imported: Values
    # The row's values that differ from what it said last time.
    said: Values = field(default_factory=dict)
    changes: Values = field(default_factory=dict)
    # What the changed fields held.
    before: Values = field(default_factory=dict)
    # An earlier release read its row last time.
    rereads: bool = False
    # The label fields that its row has a text for, and that a curator has deleted.
    deleted_labels: list[str] = field(default_factory=list)
    # Those that visitors see, and that its row has a private text for.
    exposed_labels: list[str] = field(default_factory=list)
    # What these label fields are to hold whatever the row says, by their ids: see `FormerLabels`.
    settled_labels: dict[str, str] = field(default_factory=dict)
    # How many of a curator's translations stay in place of the row's.
    kept_translations: int = 0
    # It changes a text, and leaves a translation of the former one.
    outdates_translation: bool = False
    # Besides the row's own.
    problems: list[str] = field(default_factory=list)

    @property
    def changed(self) -> bool:
        return bool(self.changes)

    @property
    def typed(self) -> bool:
        """Whether its changes are a curator's own, from an edited export."""
        return bool(self.row.export) and not self.created

    @property
    def has_picture(self) -> bool:
        if "images" in self.changes:
            return bool(self.changes["images"])
        return self.row.fetched.is_new if self.painting is None else bool(self.painting.picture_id)

    @property
    def hangs(self) -> bool:
        is_shown = self.has_picture and self.after("image_use") != ImageUse.WITHHELD
        return is_shown and self.after("status") == Painting.Status.PUBLISHED

    @property
    def names(self) -> set[tuple[str, str]]:
        """The artists and the style that it asks for, each as its kind and its name."""
        artists = {("artist", maker["name"]) for maker in self.changes.get("makers", [])}
        return artists | {("style", self.changes["style"])} if self.changes.get("style") else artists

    @property
    def last(self) -> Values:
        """What the source said last time, or the edits that were taken from this export."""
        imported = self.painting.imported if self.painting else {}
        return edits_taken(imported).get(self._version, {}) if self.typed else imported

    def note(self, values: Values) -> None:
        """For the next import's `last`. An export's edits leave what the source said as it is."""
        if values and self.typed:
            edits = edits_taken(self.imported)
            values = {"exports": edits | {self._version: edits.get(self._version, {}) | values}}
        self.imported |= values

    def after(self, name: str) -> str:
        """The painting's `status`, `hidden_because`, `image_use` or other plain text, once the row is in."""
        return str(self.changes.get(name, getattr(self.painting, name, "")))

    @property
    def _version(self) -> str:
        return self.row.export.key.version if self.row.export else ""


def edits_taken(imported: Values) -> dict[str, Values]:
    # Release 0.1.0 kept only the last, under "export".
    first = {imported["export"]["checks"]: imported["export"]["cells"]} if "export" in imported else {}
    return first | dict(imported.get("exports", {}))
