"""Which pictures are in use, and whether their originals are all in storage."""

from collections.abc import Collection
from datetime import timedelta

from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.bulk_edits import is_referred_to
from museum.images import files
from museum.jobs import Progress, Task
from museum.models import FurtherImage, Painting, Picture, Report
from museum.reports import store

# These rows are worked out from a picture, and go with it.
DERIVED = ("museum.Pyramid", "recommender.Features", "recommender.Embedding")
# The kind of the report that lists a few pictures whose originals were missing.
MISSING = "missing_originals"
EXAMPLES = 3
RECHECK_AFTER = timedelta(minutes=10)


def needed_pictures() -> QuerySet[Picture]:
    """Not those kept only for undoing an import: replacing a lost image must be enough to mend the museum."""
    for_undoing = "museum.ImportedChange", "museum.Import_replaced_pictures"
    return Picture.objects.filter(is_referred_to(Picture, ignoring=[*DERIVED, *for_undoing]))


def missing_originals() -> list[str]:
    # Rows first: a file is stored before the row that names it.
    needed = set(needed_pictures().values_list("original", flat=True))
    return sorted(needed - files.stored_originals())


def some_are_missing() -> bool:
    """Quick at any size: it looks for the oldest, the newest, and a few that the last full check missed."""
    names = set()
    for rows in (Painting.objects.exclude(picture=None), FurtherImage.objects.all()):
        shown = rows.order_by("pk").values_list("picture__original", flat=True)
        names.update([shown.first(), shown.last()])
    if report := Report.objects.filter(kind=MISSING).first():
        names.update(needed_pictures().filter(pk__in=report.content).values_list("original", flat=True))
    return not all(default_storage.exists(name) for name in names if name)


def _is_recheck_due(eager: bool) -> bool:
    return Report.objects.filter(kind=MISSING, made_at__lt=timezone.now() - RECHECK_AFTER).exists()


@Task(
    "check_originals",
    gettext_lazy("Check that every original image is there"),
    rank=66,
    every=timedelta(hours=6),
    due=_is_recheck_due,
)
def check_originals(argument: str, progress: Progress) -> str:
    if not (missing := missing_originals()):
        Report.objects.filter(kind=MISSING).delete()
        return _("Every original is there.")
    examples = Picture.objects.filter(original__in=missing[:EXAMPLES])
    store(MISSING, list(examples.values_list("pk", flat=True)), timezone.now())
    return describe_missing(missing)


def describe_missing(names: Collection[str]) -> str:
    example = min(names)
    if painting := Painting.objects.filter(
        Q(picture__original=example) | Q(further_images__picture__original=example)
    ).first():
        example += f" (“{painting.title}”)"
    message = _("Original images that are damaged or missing from storage: %(count)d, such as %(example)s.")
    return message % {"count": len(names), "example": example}


def remedy_for_missing() -> str:
    return _("Put the museum's media back on the server, or take them from a backup, or add the images again.")
