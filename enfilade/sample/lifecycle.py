"""Ties the sample to the importer. The painting code is loaded only when it is needed."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from museum.changes import collection_changed
from museum.importing.records import Rows, register_source
from museum.importing.signals import import_finished
from museum.models import Painting, Source
from visitors.models import Visitor
from visitors.tokens import erase


def connect() -> None:
    register_source(Source.SAMPLE, _read, label=_("Generated sample"))
    import_finished.connect(_admit_visitors)
    collection_changed.connect(_dismiss_visitors)


def _read(search: str, limit: int | None) -> Rows:
    from enfilade.sample.source import read_sample

    return read_sample(search, limit)


def _admit_visitors(source_keys: set[str], **signal_arguments: Any) -> None:
    if Source.SAMPLE in source_keys:
        from enfilade.sample.visitors import create_simulated_visitors

        create_simulated_visitors()


def _dismiss_visitors(**signal_arguments: Any) -> None:
    if not Painting.objects.hung().sample().exists():
        erase(Visitor.objects.filter(simulated=True))
