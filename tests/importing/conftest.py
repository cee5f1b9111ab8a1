import pytest
from django.contrib.auth.models import Permission, User

from museum.importing.records import NAMED_SOURCES, register_source
from tests.support.catalogues import collection, run
from tests.support.feeds import Feed


@pytest.fixture(autouse=True)
def no_refit(request, monkeypatch):
    """Most of these tests have no use for the model that the command goes on to fit."""
    if "refit" not in request.fixturenames:
        monkeypatch.setattr("museum.management.commands.import_paintings.finish_urgent_jobs", lambda quiet: [])


@pytest.fixture
def refit():
    """Lets the command finish its opening jobs."""


@pytest.fixture
def curator(db, client):
    user = User.objects.create_user("curator", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="museum"))
    client.force_login(user)
    return client


@pytest.fixture
def ours(db, tmp_path):
    """The path of a catalogue of four paintings that the museum has imported."""
    path = collection(tmp_path / "ours")
    run(path)
    return path


@pytest.fixture
def feed(db):
    feed = Feed()
    register_source("feed", feed.read, label="A feed")
    yield feed
    del NAMED_SOURCES["feed"]
