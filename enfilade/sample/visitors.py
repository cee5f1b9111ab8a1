"""Simulated visitors, so that the sample's corridors have other tastes to learn from."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from enfilade.sample.studies import Study, studies
from museum.jobs import enqueue
from museum.models import Painting
from visitors.bulk_ratings import store_ratings
from visitors.models import Visitor

VISITORS = 120
# Visitors fall into this many loose groups of taste.
GROUPS = 6


@transaction.atomic
def create_simulated_visitors() -> None:
    hung = dict(Painting.objects.hung().sample().values_list("ref", "pk"))
    shown = [study for study in studies() if study.ref in hung]
    if not shown or Visitor.objects.filter(simulated=True).exists():
        return
    visitors = Visitor.objects.bulk_create(Visitor(simulated=True) for _ in range(VISITORS))
    ratings = simulated_ratings(shown)
    rated = np.argwhere(ratings).tolist()
    store_ratings([(visitors[row].pk, hung[shown[column].ref], int(ratings[row, column])) for row, column in rated])
    enqueue("refit")


def simulated_ratings(shown: Sequence[Study]) -> NDArray[np.int64]:
    """A row for each visitor and a column for each study; 0 where they did not rate it."""
    rng = np.random.default_rng(0)
    group = rng.integers(GROUPS, size=VISITORS)

    def taste(labels: list[str]) -> NDArray[np.float64]:
        names, codes = np.unique(labels, return_inverse=True)
        liking = rng.normal(size=(GROUPS, len(names)))[group] + rng.normal(0, 0.6, (VISITORS, len(names)))
        return np.asarray(liking - liking.mean(axis=0))[:, codes]

    opinion = (
        rng.normal(3.35, 0.3, (VISITORS, 1))
        + rng.normal(0, 0.25, len(shown))
        + 0.45 * taste([study.series.genre for study in shown])
        + 0.55 * taste([study.series.name for study in shown])
        + 0.35 * taste([study.palette.name for study in shown])
        + rng.normal(0, 0.45, (VISITORS, len(shown)))
    )
    seen = rng.random(opinion.shape) < rng.uniform(0.06, 0.25, (VISITORS, 1))
    return np.asarray(opinion.round().clip(1, 5) * seen, np.int64)
