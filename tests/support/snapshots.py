"""A museum that is built once and copied into each test, which is ten times faster than building it again."""

import shutil
from copy import copy
from datetime import datetime

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import override_settings
from django.utils import timezone

APPS = ("museum", "visitors", "recommender", "corridors")


def restart_ids():
    """Ids go on from the rows that are there. They break ties, so they must not depend on which tests ran before."""
    statements = ["DELETE FROM sqlite_sequence"]
    if connection.vendor == "postgresql":
        statements = connection.ops.sequence_reset_sql(no_style(), apps.get_models(include_auto_created=True))
    with connection.cursor() as cursor:
        cursor.execute("\n".join(statements))


class Snapshot:
    """The rows and the files that `build` makes in an empty museum, which it leaves empty."""

    def __init__(self, build, folder):
        models = [model for app in APPS for model in apps.get_app_config(app).get_models(include_auto_created=True)]
        with override_settings(MEDIA_ROOT=folder), transaction.atomic():
            restart_ids()
            build()
            self.rows = {model: list(model.objects.all()) for model in models}
            transaction.set_rollback(True)
        self.folder, self.taken_at = folder, timezone.now()

    def restore(self):
        """Every row and file is as new as if it had just been built."""
        shutil.copytree(self.folder, settings.MEDIA_ROOT, copy_function=shutil.copyfile, dirs_exist_ok=True)
        age = timezone.now() - self.taken_at
        with transaction.atomic():
            for model, rows in self.rows.items():
                model.objects.bulk_create(_moved_in_time(row, age) for row in rows)
            restart_ids()


def _moved_in_time(row, by):
    moved = copy(row)
    vars(moved).update({name: value + by for name, value in vars(row).items() if isinstance(value, datetime)})
    return moved
