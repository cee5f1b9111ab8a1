"""Brings the source's strings into each enfilade/locale/*/LC_MESSAGES/django.po, and compiles those."""

import re
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

SOURCE = ("enfilade", "corridors", "recommender", "visitors", "museum", "templates")
LOCALE = Path("enfilade/locale")

if __name__ == "__main__":
    settings.configure(LOCALE_PATHS=[LOCALE])  # The project's own settings would open a museum.
    django.setup()
    others = [each.name for each in Path().iterdir() if each.name not in SOURCE]
    call_command("makemessages", "--all", "--no-obsolete", "--no-wrap", "--add-location=file", ignore=others)
    for file in LOCALE.glob("*/LC_MESSAGES/django.po"):
        # So that a file changes only when a string does.
        file.write_text(re.sub(r'"POT-Creation-Date.*\n', "", file.read_text("utf-8")), "utf-8")
    call_command("compilemessages", ignore=others)
