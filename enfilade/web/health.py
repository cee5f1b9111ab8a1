"""/healthz: whether visitors are being served, and whether anything needs an operator."""

import shutil
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from enfilade.backups.failures import backup_failures
from enfilade.storage.home import LEAST_FREE_BYTES
from enfilade.storage.integrity import is_damaged
from museum.damage import is_damage
from museum.images import files
from museum.images.originals import some_are_missing
from museum.jobs.queue import is_stalled
from museum.models import Museum
from recommender.model.fitting import LONGEST_REST
from recommender.model.store import FOLDER, newest_model
from visitors.models import Visitor

JOBS_PATIENCE = timedelta(minutes=2)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """503 only when visitors cannot be served: restarting a web process would not mend the rest."""
    checks = {"database": "ok", "disk": _disk()}
    try:
        checks["database"] = "damaged" if is_damaged() else "ok"
        Museum.objects.exists()  # Every page reads it.
    except Error as error:
        checks["database"] = "damaged" if is_damage(error) else "unreachable"
        return JsonResponse({"status": "down", **checks}, status=503)
    for name, check in {"storage": storage_state, "backup": _backup, "jobs": _jobs, "model": _model}.items():
        try:
            checks[name] = check()
        except Error:
            checks[name] = "unknown"
    return JsonResponse({"status": "ok" if set(checks.values()) == {"ok"} else "degraded", **checks})


def _disk() -> str:
    return "ok" if shutil.disk_usage(settings.HOME).free >= LEAST_FREE_BYTES else "full"


def storage_state() -> str:
    try:
        files.listing(FOLDER)
        return "missing" if some_are_missing() else "ok"
    except Error:
        raise
    except Exception:  # Each storage raises its own.
        return "unreachable"


def _backup() -> str:
    return "failed" if backup_failures() else "ok"


def _model() -> str:
    """Ratings that no refit has taken in mean that nothing is scheduling jobs, or that refits fail."""
    model = newest_model()
    long_ago = timezone.now() - 2 * LONGEST_REST
    unlearnt = Visitor.objects.filter(active_at__lt=long_ago)
    if model:
        unlearnt = unlearnt.filter(active_at__gte=model.began_at)
    return "stale" if unlearnt.exists() else "ok"


def _jobs() -> str:
    return "stalled" if is_stalled(JOBS_PATIENCE) else "ok"
