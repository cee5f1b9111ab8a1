"""Forgetting the sessions that have ended."""

from datetime import timedelta

from django.core.management import call_command
from django.utils.translation import gettext_lazy as _

from museum.jobs import Progress, task


@task("sessions", _("Forget ended sign-ins"), rank=95, every=timedelta(days=1))
def forget_sessions(argument: str, progress: Progress) -> str:
    call_command("clearsessions")
    return ""
