"""Translations that an earlier import kept in a label field, such as "Title (English)" or "Other titles"."""

from museum.importing.parsing.headings import field_named, kind_beside
from museum.importing.parsing.language_marks import marked
from museum.importing.writing.outcomes import Outcome
from museum.models import LabelField


class FormerLabels:
    """A field that visitors do not see doubles nothing, and is left as it is."""

    def __init__(self) -> None:
        self._fields = [(name, str(field.pk)) for name, field in LabelField.by_key().items() if field.public]

    def take(self, outcome: Outcome, field: str, code: str, text: str) -> str | None:
        """Have the label give up this translation. Returns what a curator made of it there, if they edited it."""
        assert outcome.painting
        edited = None
        for name, key in self._fields:
            said, held = outcome.last.get("label_values", {}).get(key, ""), outcome.painting.label_values.get(key, "")
            is_translation = (marked(name) or ())[:2] == (field, code)
            may_hold_it = field_named(name) == field or (field == "title" and kind_beside(name) == "other_titles")
            if (is_translation and (said or held)) or (may_hold_it and said == text):
                outcome.settled_labels[key] = ""
                edited = held if held != said else edited
            elif may_hold_it and text in said and held != said:
                # Which of its titles the curator meant cannot be told.
                outcome.settled_labels[key] = held
        return edited
