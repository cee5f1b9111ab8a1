"""What happens to a walk while its visitor is away."""

from datetime import timedelta

import pytest
from django.utils import timezone

from corridors import cache
from corridors.search import counting
from museum.jobs import enqueue
from recommender.model.fitting import publish_model
from recommender.models import TasteModel
from tests.support.jobs import run_jobs

WALL = "/corridors/for-you/"


def restart():
    """Forget all that a process keeps in memory."""
    cache.clear()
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
def short_pages(monkeypatch):
    monkeypatch.setattr("corridors.views.corridor.PAGE_SIZE", 6)
