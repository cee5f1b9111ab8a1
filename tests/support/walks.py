"""What happens to a walk while its visitor is away."""

from datetime import timedelta

import pytest
from django.utils import timezone

from corridors import cache
from corridors.kinds import Everything
from corridors.search import counting
from museum.jobs import enqueue
from museum.search.index import forget_index
from recommender.model.fitting import publish_model
from recommender.models import TasteModel
from tests.support.jobs import run_jobs

WALL = "/corridors/for-you/"


def restart():
    """Forget all that a process keeps in memory."""
    cache.clear()
    forget_index()
    counting.take_counts()


def tidy():
    enqueue("tidy")
    run_jobs()


def outlive_the_model():
    publish_model()
    hours_ago = timezone.now() - timedelta(hours=3)
    TasteModel.objects.update(began_at=hours_ago, published_at=hours_ago)
    tidy()
    restart()


@pytest.fixture
def one_wall(monkeypatch):
    """For you is walked as other corridors are, for the tests that need a long corridor of mixed paintings."""
    monkeypatch.setattr(Everything, "in_rooms", False)


@pytest.fixture
def short_pages(monkeypatch, one_wall):
    monkeypatch.setattr("corridors.views.wall_parts.PAGE_SIZE", 6)
