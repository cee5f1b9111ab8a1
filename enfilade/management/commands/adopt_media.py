from typing import Any

from django.core.management import BaseCommand, CommandError

from enfilade.storage import museum_id
from enfilade.storage.database import museum_lock, table_names
from enfilade.storage.schema import migrate_if_needed
from museum.images.originals import describe_missing, missing_originals
from museum.models import Picture


class Command(BaseCommand):
    help = "Declare that the media belong to this database, when a start says that they do not. No image is deleted."

    def handle(self, **options: Any) -> None:
        with museum_lock("schema"):
            if Picture._meta.db_table not in table_names():
                raise CommandError("There is no museum in this database, and nothing was changed.")
            migrate_if_needed()
            museum_id.write_media_key(museum_id.ensure_key())
        self.stdout.write("The media now belong to this database.")
        if missing := missing_originals():
            self.stderr.write(describe_missing(missing))
