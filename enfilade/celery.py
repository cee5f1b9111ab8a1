"""Jobs on Celery. Their rows stay the truth: a message is only a hint that one may be ready, and may be lost."""

import logging
import os
import ssl
import sys
from typing import Any

import django
from celery import Celery, signals
from celery.beat import Scheduler
from django.conf import settings
from django.db import connection

from enfilade.environment import BadSetting

logger = logging.getLogger(__name__)

QUEUE = "enfilade"
TICK_SECONDS = 2
EXPIRY_SECONDS = 30
OFFERED_AT_ONCE = 50
# Touched at each good tick, for a health check to read.
HEARTBEAT_FILE = "beat-pulse"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "enfilade.settings")
try:
    if not settings.REDIS_URL:
        raise BadSetting("Celery needs REDIS_URL. Without it, `enfilade serve` runs the jobs itself.")
except BadSetting as error:
    sys.exit(str(error))

django.setup()

from enfilade.storage.schema import prepare_museum  # noqa: E402
from museum.jobs import running  # noqa: E402
from museum.jobs.queue import enqueue_due, ready_jobs  # noqa: E402

app = Celery("enfilade", broker=settings.REDIS_URL)
app.conf.update(
    accept_content=["json"],
    beat_scheduler="enfilade.celery:Dispatcher",
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_timeout": 10, "socket_connect_timeout": 5},
    # Left alone, Celery accepts any certificate.
    broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED} if settings.REDIS_URL.lower().startswith("rediss:") else None,
    task_default_queue=QUEUE,
    task_ignore_result=True,
    task_publish_retry=False,
    # With these two, a busy worker takes no message that a free one could.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_concurrency=running.JOBS_AT_ONCE,
    # In kilobytes. Gives back what a large refit took.
    worker_max_memory_per_child=500_000,
    worker_redirect_stdouts=False,
)


@signals.setup_logging.connect  # type: ignore[untyped-decorator]
def _keep_our_logging(**signal_arguments: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""


@signals.worker_init.connect  # type: ignore[untyped-decorator]
def _prepare(**signal_arguments: Any) -> None:
    try:
        prepare_museum()
    except Exception as error:  # Celery would log it and start all the same.
        sys.exit(f"The museum cannot be opened: {error}")
    connection.close()


signals.beat_init.connect(_prepare)


@app.task(name="enfilade.run_job")  # type: ignore[untyped-decorator]
def run_job(pk: int) -> None:
    try:
        running.run_job(pk)
    finally:
        connection.close()


def dispatch() -> None:
    """Replace what waits in the broker with the jobs that are ready now, so none waits twice or out of turn."""
    enqueue_due()
    ready = ready_jobs()[:OFFERED_AT_ONCE]
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        broker.default_channel.queue_purge(QUEUE)
        for pk in ready:
            run_job.apply_async([pk], expires=EXPIRY_SECONDS, connection=broker)


class Dispatcher(Scheduler):  # type: ignore[misc]
    """Beat dispatches by itself. Sent as tasks, its ticks would pile up behind busy workers."""

    _last_error = ""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        try:
            dispatch()
            (settings.HOME / HEARTBEAT_FILE).touch()
        except Exception as error:  # Whatever is away, the next tick tries again.
            connection.close()
            if str(error) != self._last_error:
                logger.warning("Jobs are waiting: %s", " ".join(str(error).split()))
            self._last_error = str(error)
        else:
            if self._last_error:
                logger.info("Jobs are moving again.")
            self._last_error = ""
        return TICK_SECONDS
