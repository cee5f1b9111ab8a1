"""The columns of a table that fill label fields."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from museum.importing.parsing.columns import Sheet, find_column
from museum.importing.records import TableChoices
from museum.importing.tables.cells import one_line
from museum.text import fold

LONGEST_NAME = 100
_EXPORTED = re.compile(r"label: *(.*\w.*)", re.IGNORECASE | re.DOTALL)

# The label fields for what has no room in a field. Records name them in English, whoever imports them.
OTHERS = {
    "title": gettext_noop("Other titles"),
    "style": gettext_noop("Other styles"),
    "genre": gettext_noop("Other genres"),
    "people": gettext_noop("Other people"),
}

# The name of the label field that each column fills, by the column's place.
LabelColumns = dict[int, str]


def chosen_labels(sheet: Sheet, choices: TableChoices) -> LabelColumns:
    """Those that a curator named, and those that an export heads "label: NAME". Raises MappingNeeded."""
    names = {at: found[1] for at, heading in enumerate(sheet.header) if (found := _EXPORTED.fullmatch(heading))}
    for column, name in choices.label_columns.items():
        at = find_column(sheet, column.strip())
        names[at] = name.strip() or names.get(at) or sheet.heading(at)
    return {at: _present_name(name, at, choices) for at, name in names.items()}


def known_labels(sheet: Sheet, choices: TableChoices, used: set[int]) -> LabelColumns:
    """The spare columns that are headed with the name of one of the museum's label fields."""
    spare = ((at, fold(heading)) for at, heading in enumerate(sheet.header) if heading and at not in used)
    return {at: choices.known_labels[key] for at, key in spare if key in choices.known_labels}


def _present_name(name: str, column: int, choices: TableChoices) -> str:
    name = one_line(name)[:LONGEST_NAME]
    return choices.known_labels.get(fold(name), name) if fold(name) else _("Column %d") % (column + 1)
