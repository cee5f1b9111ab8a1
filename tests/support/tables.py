"""Reading a small table that a test spells out."""

import json
from types import SimpleNamespace

from museum.importing.records import Record, TableChoices
from museum.importing.sources.catalogue import Catalogue, finder_beside


def read_text(folder, content, **mapping):
    """`content` is CSV text, or a list to be saved as JSON."""
    path = folder / ("t.csv" if isinstance(content, str) else "t.json")
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    catalogue = Catalogue(path, finder_beside(path, None), TableChoices(mapping))
    rows = list(catalogue.read())
    records = [row for row in rows if isinstance(row, Record)]
    return SimpleNamespace(
        records=records,
        problems=[row.row for row in rows if not isinstance(row, Record)],
        labels=[{name: text for name, text in record.label_values.items() if text} for record in records],
        notes=" ".join(catalogue.notes),
        unused={each.name: each.remark for each in catalogue.unused()},
        of=lambda field: [getattr(record, field) for record in records],
    )
