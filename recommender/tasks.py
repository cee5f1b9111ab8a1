"""The recommender's background work, and the changes that call for it."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.changes import collection_changed, renew_revision
from museum.jobs import Progress, Task, Unfinished, enqueue
from museum.jobs.queue import forget_old_jobs
from recommender.model import fitting
from recommender.models import ColourCorridor, RecommenderSettings
from recommender.pictures import colour_corridors, embeddings, features, style_suggestions
from recommender.search.store import index_is_due, publish_index
from recommender.subjects import suggesting
from recommender.subjects.review import Review
from visitors.tasks import tidy_visitors

HOURLY, DAILY = timedelta(hours=1), timedelta(days=1)
# A change to this few paintings is measured before the curator's page comes back.
MEASURED_AT_ONCE = 5


@Task(
    "features",
    gettext_lazy("Measure colour and texture"),
    rank=15,
    every=DAILY,
    due=lambda eager: eager and features.unmeasured().exists(),
)
def measure(argument: str, progress: Progress) -> str:
    pictures = list(features.unmeasured())
    features.measure(pictures, progress)
    colour_corridors.place_new_pictures()
    if pictures:
        _queue_learning()
    return _("Pictures measured: %(count)d.") % {"count": len(pictures)}


@Task("colours", gettext_lazy("Sort the colour corridors"), rank=20, every=DAILY)
def sort_colours(argument: str, progress: Progress) -> str:
    return _("Colour corridors: %(count)d.") % {"count": colour_corridors.recluster()}


@Task("refit", gettext_lazy("Refit the model and training sequence"), rank=30, every=DAILY, due=fitting.refit_is_due)
def refit(argument: str, progress: Progress) -> str:
    model = fitting.publish_model()
    fitting.retire_models()
    return _("Paintings: %(paintings)d. Visitors: %(visitors)d. Ratings: %(ratings)d.") % vars(model)


@Task("styles", gettext_lazy("Suggest styles"), rank=60)
def suggest_styles(argument: str, progress: Progress) -> str:
    return _("Suggestions: %(count)d.") % {"count": style_suggestions.suggest()}


@Task(
    "embeddings",
    gettext_lazy("Study the pictures with the image model"),
    rank=90,
    every=HOURLY,
    due=lambda eager: eager and settings.EMBEDDINGS and embeddings.has_work(),
)
def embed(argument: str, progress: Progress) -> str:
    if not settings.EMBEDDINGS:
        return _("Switched off by ENFILADE_EMBEDDINGS.")
    if not embeddings.has_work():
        embeddings.notice_recovered_pictures()
    if embeddings.has_work():
        if not embeddings.study_some(progress):
            raise Unfinished
        embeddings.former().delete()
        enqueue("refit")
        enqueue("styles")
    enqueue("picture_index")
    return _("Every picture has been studied.")


@Task("picture_index", gettext_lazy("Index the pictures for search"), rank=92, due=index_is_due)
def index_pictures(argument: str, progress: Progress) -> str:
    if not settings.EMBEDDINGS:
        return _("Switched off by ENFILADE_EMBEDDINGS.")
    if publish_index(progress):
        enqueue("refit")  # The model holds what the pictures show.
        suggesting.forget_unused_texts()
    enqueue("subjects")
    return _("Every studied picture can be searched.")


@Task("subjects", gettext_lazy("Suggest subjects"), rank=94)
def suggest_subjects(argument: str, progress: Progress) -> str:
    if not settings.EMBEDDINGS:
        return _("Switched off by ENFILADE_EMBEDDINGS.")
    suggesting.suggest(progress)
    return _("Suggestions: %(count)d.") % {"count": Review().count()}


@Task("tidy", gettext_lazy("Forget idle visitors and old working data"), rank=70, every=HOURLY)
def tidy(argument: str, progress: Progress) -> str:
    # Past ratings serve to replay a walk, so they outlast the model that it began with.
    erased = tidy_visitors(past_ratings_kept=2 * fitting.MODEL_KEPT)
    fitting.retire_models()
    fitting.sweep_model_files()
    forget_old_jobs()
    return _("Idle visitors forgotten: %(count)d.") % {"count": erased}


def _queue_learning() -> None:
    # The delays gather a burst of changes into one run.
    for kind, delay in (("colours", 2), ("refit", 3), ("embeddings", 5), ("styles", 20)):
        enqueue(kind, delay=delay)


@receiver(collection_changed)
def _collection_changed(paintings: set[int], **kwargs: Any) -> None:
    enqueue("features")
    _queue_learning()
    if 0 < len(paintings) <= MEASURED_AT_ONCE:
        transaction.on_commit(lambda: _place_at_once(paintings), robust=True)


def _place_at_once(paintings: set[int]) -> None:
    if pictures := list(features.unmeasured().filter(paintings__in=paintings)):
        features.measure(pictures)
        colour_corridors.place_new_pictures()


@receiver(post_save, sender=RecommenderSettings)
def _settings_changed(**kwargs: Any) -> None:
    renew_revision()
    enqueue("colours")
    enqueue("refit")


@receiver(post_save, sender=ColourCorridor)
def _corridor_renamed(**kwargs: Any) -> None:
    renew_revision()
    enqueue("colours")  # Another corridor may have to give up that name.
