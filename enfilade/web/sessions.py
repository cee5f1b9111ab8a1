"""Forgetting the sessions and tokens that have ended, and the wrong passwords that no longer count."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from museum.jobs import Progress, task
from visitors.cookies import NEWCOMER_DAYS
from visitors.models import EndedToken


@task("sessions", _("Forget ended sign-ins"), rank=95, every=timedelta(days=1))
def forget_sessions(argument: str, progress: Progress) -> str:
    call_command("clearsessions")
    AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()
    EndedToken.objects.filter(ended_on__lt=timezone.localdate() - timedelta(days=NEWCOMER_DAYS)).delete()
    return ""
