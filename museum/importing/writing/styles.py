"""A painting's style, and that style's introduction."""

from collections.abc import Sequence

from museum import name_edits
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.parts import Edit, Part
from museum.importing.writing.shared_texts import may_correct, set_text
from museum.models import Painting, Style, StyleAlias
from museum.text import fold


def _own_style(painting: Painting | None) -> Style | None:
    """An inferred style counts as none."""
    return painting.style if painting and not painting.style_inferred else None


class Styles(Part):
    name = "style"

    def of(self, painting: Painting) -> str:
        return str(_own_style(painting) or "")

    def merge(self, outcome: Outcome) -> str | None:
        new: str | None = outcome.said.get("style")
        if new is None:
            return None
        style, last = _own_style(outcome.painting), outcome.last.get("style", "")
        if new == (current := str(style or "")):
            return None
        # A name is shared, so a source corrects only the spelling that it gave.
        if not outcome.typed and current != last and fold(new) in (fold(current), fold(last)):
            return None
        return None if style and fold(new) != style.key and style.is_called(new) else new

    def reverted(self, painting: Painting, before: str, after: str) -> str | None:
        current = self.of(painting)
        is_untouched = current == after if fold(before) == fold(after) else fold(current) == fold(after)
        return before if is_untouched else None

    def assign(self, edits: Sequence[Edit]) -> None:
        keys = {name: fold(name) for name in {edit.changes["style"] for edit in edits}}
        aliases = StyleAlias.objects.filter(key__in=keys.values()).select_related("style").order_by("pk")
        # None is a style that a curator deleted.
        styles = {alias.key: alias.style for alias in aliases}
        styles |= {style.key: style for style in Style.objects.filter(key__in=keys.values())}
        for edit in edits:
            name, painting = edit.changes["style"], edit.painting
            if (key := keys[name]) and not styles.get(key) and (edit.typed or key not in styles):
                styles[key] = name_edits.style_called(name)
            if (style := styles.get(key)) and style == _own_style(painting) and key == style.key:
                style.name = name
                style.save()
            painting.style, painting.style_inferred = style, False
            painting.style_removed |= edit.typed and not style
            edit.changes["style"] = self.of(painting)


class Introductions(Part):
    name = "style_introduction"

    def of(self, painting: Painting) -> str:
        style = _own_style(painting)
        return style.introduction if style else ""

    def merge(self, outcome: Outcome) -> str | None:
        new: str | None = outcome.said.get(self.name)
        if new is None:
            return None
        style = _own_style(outcome.painting)
        if "style" in outcome.changes and not (style and fold(outcome.changes["style"]) == style.key):
            return new if new and outcome.changes["style"] else None
        if not style or new == style.introduction or not style.is_called(outcome.row.values.get("style", style.name)):
            return None
        return new if outcome.typed or may_correct(new, outcome.last.get(self.name), style.introduction) else None

    def reverted(self, painting: Painting, before: str, after: str) -> None:
        """It is taken back among the shared texts."""

    def assign(self, edits: Sequence[Edit]) -> None:
        styles: dict[int, Style] = {}
        for edit in edits:
            if style := edit.painting.style:
                style = styles.setdefault(style.pk, style)
                has_moved = fold(edit.before.get("style", style.name)) != style.key
                known = "" if has_moved else edit.before.get(self.name, "")
                replacing = style.introduction if edit.typed else known
                edit.shared += set_text(style, "introduction", edit.changes[self.name], replacing=replacing)
