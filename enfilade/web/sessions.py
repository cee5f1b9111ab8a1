"""Forgetting the sessions that have ended, and the wrong passwords that no longer count."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from museum.jobs import Progress, task


@task("sessions", _("Forget ended sign-ins"), rank=95, every=timedelta(days=1))
def forget_sessions(argument: str, progress: Progress) -> str:
    call_command("clearsessions")
    AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()
    return ""
