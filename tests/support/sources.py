"""Opening a source without importing it."""

from types import SimpleNamespace

from museum.importing.records import Record
from museum.importing.sources.opening import open_source
from museum.models import Import


def opened(path, images=None, **choices):
    """Its records and problems, its notes, and its unused `files` with their reasons."""
    with open_source(Import(from_command=True, location=str(path), **choices), images) as source:
        rows = list(source.rows())
        unused = source.unused()
        return SimpleNamespace(
            records=[row for row in rows if isinstance(row, Record)],
            problems=[row for row in rows if not isinstance(row, Record)],
            notes=source.notes,
            encoding=source.encoding,
            files={each.name: each.remark for each in unused if each.kind == "file"},
            columns=[each.name for each in unused if each.kind == "column"],
        )
