"""The `enfilade` command, which is also `manage.py`."""

import os
import sys

import django
from django.core.management import call_command, execute_from_command_line

NEED_NO_MUSEUM = {"predict", "help", "check", "makemigrations", "makemessages", "migrate"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "enfilade.settings")
    django.setup()
    if sys.argv[1:] and sys.argv[1] not in NEED_NO_MUSEUM:
        from django.conf import settings

        settings.HOME.mkdir(parents=True, exist_ok=True)
        call_command("migrate", verbosity=0)
    execute_from_command_line()
