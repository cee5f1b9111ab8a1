"""The sample gives way to the first real import. Its simulated visitors exist for as long as any of it hangs.

The code that paints and rates is imported only when needed, so that web processes do not load it.
"""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.changes import changing_collection, collection_changed
from museum.importing.records import Rows, import_ended, register_source
from museum.importing.report import Report
from museum.importing.writing.undoing import retire
from museum.models import Import, Painting, Source
from visitors.models import Visitor


def connect() -> None:
    register_source(Source.SAMPLE, _read, label=gettext_lazy("Generated sample"))
    import_ended.connect(_withdraw_sample)
    import_ended.connect(_add_visitors)
    collection_changed.connect(_remove_visitors)


def _read(search: str, limit: int | None) -> Rows:
    from enfilade.sample.studies import read_sample

    return read_sample(search, limit)


def _withdraw_sample(run: Import, report: Report, **signal_arguments: Any) -> None:
    """Once an import has published a real painting, even if it then stopped."""
    sample = Painting.objects.hung().sample()
    published = Painting.objects.hung().real().filter(imported_changes__run=run)
    if report.source_keys - {Source.SAMPLE} and sample.exists() and published.exists():
        with changing_collection():
            retire(sample)
        report.notes.append(_("The sample's studies and its simulated visitors were withdrawn."))


def _add_visitors(report: Report, completed: bool, **signal_arguments: Any) -> None:
    if completed and Source.SAMPLE in report.source_keys:
        from enfilade.sample.visitors import create_simulated_visitors

        create_simulated_visitors()


def _remove_visitors(**signal_arguments: Any) -> None:
    if not Painting.objects.hung().sample().exists():
        Visitor.objects.filter(simulated=True).erase()
