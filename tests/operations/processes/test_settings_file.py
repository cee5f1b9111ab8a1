"""`settings.env`, which gives a service and an operator's commands the same settings."""

import pytest

SHOW = "import os; from django.conf import settings as s; print(s.PUBLIC_URL, s.TIME_ZONE, os.environ['AWS_PROFILE'])"


def test_every_command_reads_it_unless_the_environment_says_otherwise(museum):
    text = "# Ours\n\nENFILADE_URL = 'https://museum.example'\r\nENFILADE_TIME_ZONE=Europe/Paris\nAWS_PROFILE=a#$b=c\n"
    (museum.home / "settings.env").write_text(text)
    museum.environment |= {"ENFILADE_URL": "", "ENFILADE_TIME_ZONE": "Asia/Tokyo"}
    assert museum.python(SHOW) == "https://museum.example Asia/Tokyo a#$b=c"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# Ours\nDATABASE_URL postgres://me:hunter2@db/museum", "Line 2 of"),
        ("ENFILADE_URL=https://museum.example ENFILADE_BACKUP_HOURS=24", "ENFILADE_URL cannot be used"),
        ("ENFILADE_HOME=/srv/museum", "cannot set ENFILADE_HOME"),
        ("ENFILADE_BACKUP_HOUR=24", "Did you mean ENFILADE_BACKUP_HOURS"),
    ],
)
def test_a_slip_in_it_stops_the_command_before_any_museum_is_opened(install, text, complaint):
    museum = install()
    museum.home.mkdir()
    (museum.home / "settings.env").write_text(text)
    said = museum.run("export_paintings", succeeds=False)
    assert complaint in said
    assert "hunter2" not in said
    assert [path.name for path in museum.home.iterdir()] == ["settings.env"]


def test_one_that_cannot_be_read_is_not_passed_over(install):
    museum = install()
    (museum.home / "settings.env").mkdir(parents=True)
    assert "settings.env cannot be read" in museum.run("export_paintings", succeeds=False)
