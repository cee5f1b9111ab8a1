from typing import Any

from django.core.management.base import BaseCommand, CommandError

from museum.jobs import TASKS
from museum.jobs.finishing import finish_jobs
from recommender.model.store import newest_model
from recommender.pictures.embeddings import hung_pictures
from recommender.pictures.model_files import download_notice


class Command(BaseCommand):
    help = "Finish all outstanding background work now, embeddings too."

    def handle(self, *args: Any, **options: Any) -> None:
        if hung_pictures().exists() and (notice := download_notice()):
            self.stderr.write(notice)
        failed = {job.kind: job for job in finish_jobs()}
        for kind, job in failed.items():
            self.stderr.write(f"{TASKS[kind].label}: {job.message}")
        # The museum works without embeddings, so their absence is reported but is no failure.
        if failed.keys() - {"embeddings"}:
            raise CommandError("Some work failed.")
        if model := newest_model():
            self.stdout.write(
                f"Up to date. The {model.predictor} model has {model.paintings} paintings ({model.embedded} with "
                f"embeddings) and {model.ratings} ratings by {model.visitors} visitors."
            )
