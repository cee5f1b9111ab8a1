"""Small museums that many tests start from."""

import pytest

from corridors.search import counting
from museum.models import Painting
from recommender.models import RecommenderSettings
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.snapshots import Snapshot, restart_ids
from tests.support.walks import restart


@pytest.fixture(autouse=True)
def empty_storage_and_caches(settings, tmp_path):
    """Each test has its own storage, and remembers nothing of a museum that was rolled back."""
    settings.MEDIA_ROOT = tmp_path / "media"
    restart()


@pytest.fixture(autouse=True)
def same_ids_in_every_run(request):
    if request.node.get_closest_marker("database"):
        request.getfixturevalue("db")
        restart_ids()


# A thread of its own could not see a test's transaction. The admin's screen saves the counts, and so can a test.
counting.SAVE_AFTER_SECONDS = 86_400


def set_recommender(**choices):
    """Change the recommender's settings as a curator would."""
    RecommenderSettings(pk=1, **choices).save()
    run_jobs()


def _hang_two_schools():
    for n in range(12):
        red = (150 + 6 * n, 30, 30)
        add_painting(f"Red {n}", "Anonymous Fleming", "Baroque", red, genre="portrait", year_from=1640)
    for n in range(12):
        blue = (30, 60, 150 + 6 * n)
        add_painting(f"Blue {n}", "Paul Cézanne", "Impressionism", blue, genre="marine", year_from=1880)
    run_jobs()


@pytest.fixture(scope="session")
def _two_schools(django_db_setup, django_db_blocker, tmp_path_factory):
    restart()
    with django_db_blocker.unblock():
        return Snapshot(_hang_two_schools, tmp_path_factory.mktemp("two-schools"))


@pytest.fixture
def two_schools(_two_schools, db):
    """Twelve red Baroque portraits and twelve blue Impressionist seascapes, with a model."""
    _two_schools.restore()
    paintings = list(Painting.objects.select_related("artist", "picture", "style").order_by("pk"))
    return paintings[:12], paintings[12:]
