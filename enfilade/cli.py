"""The `enfilade` command, which is also `manage.py`."""

import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, ManagementUtility
from django.db import connection

from enfilade.environment import BadSetting
from enfilade.storage.home import make_home
from enfilade.storage.outages import outages_as_command_errors

NEED_NO_MUSEUM = {"check", "compilemessages", "makemessages", "makemigrations", "predict"}
# These decide for themselves what state the database should be in.
PREPARE_THEMSELVES = {"adopt_media", "dbshell", "restore", "restore_copy", "showmigrations"}


class Utility(ManagementUtility):
    """Runs each command with the museum created and migrated, and with outages reported as plain messages."""

    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        # `execute` comes after the arguments are parsed, so neither `--help` nor a slip leaves a museum behind.
        command.execute = partial(_execute, subcommand, command.execute)  # type: ignore[method-assign]
        return command


@outages_as_command_errors()
def _execute(name: str, execute: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    from enfilade.storage import schema  # It needs Django to be set up.

    if name in NEED_NO_MUSEUM or (name == "evaluate" and options.get("ratings")):
        if connection.vendor == "sqlite":
            connection.settings_dict["NAME"] = ":memory:"
        return execute(*args, **options)
    try:
        make_home(settings.HOME)
    except OSError as error:
        raise CommandError(f"ENFILADE_HOME should be a folder that you can write to. {error}") from error
    if name == "migrate":
        with schema.changing_schema():
            if schema.pending_migrations() or options["migration_name"]:
                schema.copy_sqlite()
            return execute(*args, **options)
    if name not in PREPARE_THEMSELVES:
        schema.prepare_museum()
    return execute(*args, **options)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "enfilade.settings")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("enfilade"))
        return
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except BadSetting as error:
        sys.exit(str(error))
    try:
        Utility().execute()
        sys.stdout.flush()
    except BrokenPipeError:  # Its reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
