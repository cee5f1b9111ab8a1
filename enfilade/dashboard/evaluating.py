"""The job behind the dashboard’s evaluation button."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.jobs import Progress, task
from museum.reports import store
from visitors.models import Visitor

EVALUATION = "evaluation"


@task(EVALUATION, gettext_lazy("Evaluate the recommender"), rank=55)
def evaluate(argument: str, progress: Progress) -> str:
    from recommender.evaluation import evaluate_museum

    began = timezone.now()
    simulated = Visitor.objects.counted().filter(simulated=True).exists()
    store(EVALUATION, {"simulated": simulated, "experiments": list(evaluate_museum(progress).values())}, began)
    return _("The results are on the Evaluation page.")
