"""Watching, starting and retrying background work."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from museum.admin.base import Context, FixedRowsAdmin, require
from museum.admin.display import badge, list_url
from museum.admin.resubmission import once
from museum.jobs import TASKS, enqueue
from museum.jobs.queue import by_rank, is_stalled, unresolved_failures
from museum.models import Job

PATIENCE = timedelta(minutes=1)
TONES: dict[str, str] = {Job.State.DONE: "good", Job.State.FAILED: "bad", Job.State.RETRYING: "warning"}


@admin.display(description=_("job"))
def job_label(job: Job) -> str:
    return str(TASKS[job.kind].label) if job.kind in TASKS else job.kind


@admin.display(description=_("state"))
def job_state(job: Job) -> str:
    if job.state in Job.OPEN and job.total:
        bar = format_html('<progress value="{}" max="{}"></progress>', job.done, job.total)
        return format_html("{}{}<small>{} / {}</small>", badge(job.get_state_display()), bar, job.done, job.total)
    return badge(job.get_state_display(), TONES.get(job.state, ""))


def no_worker() -> bool:
    """Whether jobs are stalled, and not merely between one and the next."""
    return is_stalled(PATIENCE) and not Job.objects.filter(finished_at__gt=timezone.now() - PATIENCE).exists()


@admin.register(Job)
class JobAdmin(FixedRowsAdmin):
    change_list_template = "admin/museum/jobs.html"
    lede = _("The museum does this work by itself, in the background. You need only come here if something fails.")
    list_display = ["work", "progress", "outcome", "when"]
    list_display_links = None
    list_filter = ["state"]
    fields = ["work", "progress", "message", "created_at", "finished_at"]
    ordering = ["-pk"]
    work, progress = staticmethod(job_label), staticmethod(job_state)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("start/", guard(require_POST(once(self.start))), name="museum_job_start"),
            path("<int:pk>/retry/", guard(require_POST(once(self.retry))), name="museum_job_retry"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        context = {
            "tasks": [task for task in by_rank() if not task.takes_argument],
            "no_worker": no_worker(),
            "busy": Job.objects.open().exists(),
        }
        return super().changelist_view(request, context)

    def annotate_page(self, rows: Sequence[Any]) -> None:
        failures = set(unresolved_failures().values_list("pk", flat=True))
        for row in rows:
            row.can_retry = row.pk in failures

    def start(self, request: HttpRequest) -> HttpResponse:
        task = TASKS.get(request.POST.get("kind", ""))
        if task is None or task.takes_argument:
            self.message_user(request, _("Choose a job to start."), messages.WARNING)
            return redirect(list_url(Job))
        return self._queue(request, Job(kind=task.kind))

    def retry(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self._queue(request, get_object_or_404(Job, pk=pk, state=Job.State.FAILED, kind__in=TASKS))

    def _queue(self, request: HttpRequest, job: Job) -> HttpResponse:
        require(request.user.has_perm("museum.add_job"))
        enqueue(job.kind, job.argument)
        self.message_user(request, _("“%s” will start in a moment.") % job_label(job), messages.SUCCESS)
        return redirect(list_url(Job))

    @admin.display(description=_("message"))
    def outcome(self, job: Any) -> str:
        if not job.can_retry:
            return str(job.message)
        address = reverse("admin:museum_job_retry", args=[job.pk])
        return format_html(
            '{} <button class="button" formaction="{}">{}</button>', job.message, address, _("Try again")
        )

    @admin.display(description=_("when"))
    def when(self, job: Job) -> str:
        return str(naturaltime(job.finished_at or job.created_at))
