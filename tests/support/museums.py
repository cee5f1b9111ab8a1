"""Small museums that many tests start from."""

import pytest

from recommender.models import RecommenderSettings
from tests.support.collection import add_painting
from tests.support.visitors import settle
from tests.support.walks import restart


@pytest.fixture(autouse=True)
def fresh_process(settings, tmp_path):
    """Each test has its own storage, and remembers nothing of a museum that was rolled back."""
    settings.MEDIA_ROOT = tmp_path / "media"
    restart()


def choose(**choices):
    """Change the recommender's settings as a curator would."""
    RecommenderSettings(pk=1, **choices).save()
    settle()


@pytest.fixture
def two_schools(db):
    """Twelve red Baroque portraits and twelve blue Impressionist seascapes, with a model."""
    red = [
        add_painting(
            f"Red {n}", "Anonymous Fleming", "Baroque", (150 + 6 * n, 30, 30), genre="portrait", year_from=1640
        )
        for n in range(12)
    ]
    blue = [
        add_painting(
            f"Blue {n}", "Paul Cézanne", "Impressionism", (30, 60, 150 + 6 * n), genre="marine", year_from=1880
        )
        for n in range(12)
    ]
    settle()
    return red, blue
