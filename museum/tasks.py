"""The collection's background work."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum import duplicates, joint_names  # noqa: F401
from museum.changes import collection_changed
from museum.images import originals, upkeep  # noqa: F401
from museum.importing import jobs  # noqa: F401
from museum.jobs import Progress, Task, enqueue
from museum.keywords import infer_styles


@Task("keywords", gettext_lazy("Infer styles from descriptions"), rank=10)
def keywords(argument: str, progress: Progress) -> str:
    return _("Paintings changed: %(count)d.") % {"count": infer_styles()}


@receiver(collection_changed)
def _look_for_keywords(**signal_arguments: Any) -> None:
    enqueue("keywords", delay=1)
