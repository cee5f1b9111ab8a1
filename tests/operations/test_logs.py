import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enfilade.logs import RedactingFormatter


def logged(message):
    return RedactingFormatter().format(
        logging.makeLogRecord({"name": "django", "msg": message, "levelname": "WARNING"})
    )


@given(
    st.sampled_from(["/admin/welcome/{}/", "/ticket/{}/", "/favourites/{}", "/account/reset/MQ/{}/"]),
    st.text("abcXYZ019_-", min_size=22, max_size=43),
)
def test_the_secret_in_a_link_is_hidden(path, token):
    assert token not in logged(f"Not Found: {path.format(token)}")


@pytest.mark.parametrize(
    "line",
    [
        "Authorization: Bearer {}",
        "Not Found: /tickt/{}/",
        "Cannot fetch https://images.example/a.jpg?key={}&size=2",
        "Cannot reach redis://:{}@127.0.0.1:6379/0",
    ],
)
def test_other_secrets_are_hidden(line):
    assert "Zq3" not in logged(line.format("Zq3-8hT_x0PbLm2vK9sdAw"))


@pytest.mark.parametrize(
    "line",
    [
        "Not Found: /paintings/12-the-girl-with-the-pearl-earring/",
        "Cannot read /pictures/Portrait_of_a_Young_Woman.jpg",
        'File "/opt/enfilade/lib/site-packages/django/core/handlers/exception.py", line 55',
    ],
)
def test_ordinary_lines_stay_readable(line):
    assert logged(line).endswith(f"WARNING {line}")


def test_a_title_cannot_steer_the_terminal():
    assert "\x1b" not in logged("Job failed: \x1b[2J")
