"""The background work that spans the apps."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from enfilade.backups import copies, expiry, schedule  # noqa: F401
from enfilade.dashboard import figures  # noqa: F401
from enfilade.dashboard.evaluation import make_report
from enfilade.storage import integrity  # noqa: F401
from museum.jobs import Progress, Task
from museum.reports import store
from visitors.identity import NEWCOMER_DAYS
from visitors.models import EndedToken

EVALUATION = "evaluation"


@Task("sessions", gettext_lazy("Forget ended sign-ins"), rank=95, every=timedelta(days=1))
def forget_sessions(argument: str, progress: Progress) -> str:
    """And the ended tokens and wrong passwords that no longer count."""
    call_command("clearsessions")
    AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()
    EndedToken.objects.filter(ended_on__lt=timezone.localdate() - timedelta(days=NEWCOMER_DAYS)).delete()
    return ""


@Task(EVALUATION, gettext_lazy("Evaluate the recommender"), rank=55)
def evaluate(argument: str, progress: Progress) -> str:
    began = timezone.now()
    store(EVALUATION, make_report(progress), began)
    return _("The results are on the Evaluation page.")
