"""A form field that holds an ordered list of rows, such as a painting's makers.

The rows of the field `makers` are sent as `maker`, `maker-2` and so on, each with its further parts: `maker-2-role`.
Their order is that of the numbers in `maker-2-place`, which a curator types, or rows.js keeps up to date.
"""

import re
from collections import Counter
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from museum.admin.edit_conflicts import MergingField
from museum.importing.tables.cells import one_line
from museum.importing.writing.parts import replacements
from museum.text import number_in

# Its first part says which maker or image it is.
Row = list[Any]


class RowsInput(forms.Widget):
    template_name: str
    # The names of a row's parts after the first.
    parts: tuple[str, ...]

    class Media:
        js = [forms.Script("admin/enfilade/rows.js", type="module")]
        css = {"all": ["admin/enfilade/rows.css"]}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Row] | None:
        """None if the form had no such field."""
        if isinstance(merged := data.get(f"{name}-merged"), tuple):
            return list(merged)
        pattern = re.compile(rf"({re.escape(_first_prefix(name))}(?:-(\d{{1,6}}))?)(?:-[a-z]+)?")
        numbers = {found[1]: int(found[2] or 1) for key in (*data, *files) if (found := pattern.fullmatch(key))}
        if not numbers:
            return None

        def order(prefix: str) -> tuple[int, int]:
            typed = number_in(data.get(f"{prefix}-place"))
            place = numbers[prefix] if typed is None else typed
            # Of two with one number, the row that was moved there gets it.
            return place, place - numbers[prefix]

        kept = (prefix for prefix in sorted(numbers, key=order) if f"{prefix}-remove" not in data)
        return [row for prefix in kept for row in self.read(data, files, prefix)]

    def read(self, data: Any, files: Any, prefix: str) -> list[Row]:
        """The rows that the inputs with this prefix give: none if they are blank."""
        raise NotImplementedError

    def read_parts(self, data: Any, prefix: str) -> list[str]:
        return [one_line(data.get(f"{prefix}-{part}", "")) for part in self.parts]

    def describe(self, rows: list[Row]) -> list[dict[str, Any]]:
        """What the template needs of each row."""
        raise NotImplementedError

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        first, described = _first_prefix(name), self.describe(value or []) or [{}]
        rows = [
            row | {"number": number, "prefix": f"{first}-{number}" if number > 1 else first}
            for number, row in enumerate([*described, {}], 1)
        ]
        is_plain = len(described) == 1 and not any(map(described[0].get, self.parts))
        context = {"rows": rows, "is_plain": is_plain, "attrs": self.build_attrs(self.attrs, attrs)}
        return render_to_string(self.template_name, context)


def _first_prefix(name: str) -> str:
    return name.removesuffix("s")


class RowsField(MergingField):
    def __init__(self, *, label: StrOrPromise, help_text: StrOrPromise = "") -> None:
        super().__init__(label=label, help_text=help_text, required=False)

    def bound_data(self, data: Any, initial: Any) -> Any:
        return initial if data is None else data

    def has_changed(self, initial: Any, data: Any) -> bool:
        return data is not None and _tidy(initial or []) != data

    def in_words(self, rows: list[Row]) -> str:
        raise NotImplementedError

    def merge_change(self, data: QueryDict, bound: forms.BoundField, opened: Any, current: Any) -> str:
        merged, dropped = merge_rows(_tidy(opened), bound.data, _tidy(current))
        # A tuple, which no browser can send.
        data[f"{bound.html_name}-merged"] = tuple(merged)  # type: ignore[assignment]
        change = _("Changed meanwhile to “%s”.") % self.in_words(current) if current else _("Emptied meanwhile.")
        if dropped:
            change += " " + _("What you typed for “%s” has no place now.") % self.in_words(dropped)
        return _("%s Saving again keeps what is shown here.") % change


def _tidy(rows: list[Row]) -> list[Row]:
    """As a form sends them back."""
    return [list(map(one_line, row)) for row in rows]


def merge_rows(opened: list[Row], mine: list[Row], theirs: list[Row]) -> tuple[list[Row], list[Row]]:
    """Both sides' changes to `opened`, and the rows of `mine` that were edited and that `theirs` has removed.

    Where both changed one part of a row, or the order, `mine` wins.
    """
    old, my, their = (_by_identity(rows) for rows in (opened, mine, theirs))
    # An artist who was renamed, or an image that was replaced, is still the same row.
    renamed = {was: now for was, now in replacements(list(old), list(their)).items() if was in my and now not in my}
    old, my = ({renamed.get(key, key): row for key, row in rows.items()} for rows in (old, my))
    reordered = [key for key in my if key in old] != [key for key in old if key in my]
    leading, following = (my, their) if reordered else (their, my)
    order = list(leading)
    for place, key in enumerate(following):
        if key not in order:
            is_last = not any(later in leading for later in list(following)[place:])
            order.insert(len(order) if is_last and place else place, key)
    merged = []
    for key in order:
        if key not in old:
            merged.append(my.get(key) or their[key])
        elif key in my and key in their:
            merged.append([b if a == was else a for was, a, b in zip(old[key], my[key], their[key], strict=True)])
    return merged, [row for key, row in my.items() if key not in their and row != old.get(key, row)]


def _by_identity(rows: list[Row]) -> dict[tuple[Any, int], Row]:
    """One artist can be in two rows, as in "Rubens; Workshop of Rubens"."""
    seen: Counter[Any] = Counter()
    found = {}
    for row in rows:
        seen[row[0]] += 1
        found[row[0], seen[row[0]]] = row
    return found
