from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from enfilade.backups.copies import daily_copies
from enfilade.backups.expiry import TIMESTAMP_FORMAT
from enfilade.management.commands.restore import Command as Restore
from enfilade.management.commands.restore import failures_explained


class Command(Restore):
    help = "List the daily copies of the database, or bring one back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("day", metavar="DAY", nargs="?", help="Such as 2027-01-31, for that day's last copy.")
        parser.add_argument("--overwrite", action="store_true", help="Replace the database that is here.")

    def handle(self, **options: Any) -> None:
        copies = {copy.made_at.strftime(TIMESTAMP_FORMAT): copy for copy in daily_copies()}
        if not copies:
            raise CommandError("There are no daily copies. `enfilade restore FILE --overwrite` brings back a backup.")
        listing = "\n".join(
            [
                "Daily copies of the database, by date and time (UTC):",
                *(f"  {name}" for name in copies),
                "Bringing one back loses whatever was rated or changed after it. For the newest, run:",
                f"  enfilade restore_copy {max(copies)} --overwrite",
            ]
        )
        if not options["day"]:
            self.stdout.write(listing)
            return
        if not (name := max((name for name in copies if name.startswith(options["day"])), default="")):
            raise CommandError(f"There is no copy of {options['day']}.\n{listing}")
        copy = copies[name]
        with failures_explained(f"The copy of {name}"), copy.storage.open(copy.name) as file:
            self.restore(file, overwrite=options["overwrite"])
