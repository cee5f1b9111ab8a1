"""The recommender's background work."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.jobs import Progress, task
from recommender import fitting

DAILY = timedelta(days=1)


@task(
    "refit",
    gettext_lazy("Refit the model and training sequence"),
    rank=30,
    every=DAILY,
    due=fitting.refit_is_due,
)
def refit(argument: str, progress: Progress) -> str:
    model = fitting.publish_model()
    fitting.retire_models()
    return _("%(paintings)d paintings, %(visitors)d visitors, %(ratings)d ratings.") % vars(model)
