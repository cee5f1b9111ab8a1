"""The grids in which a visitor taps the paintings they love."""

import math

import numpy as np

from corridors.covers import presentable
from corridors.training.batches import training_model
from corridors.visit import Visit
from museum.models import Painting
from recommender.engine.training.grids import next_grid
from recommender.model.predictions import Ids, by_position, shuffled
from visitors.models import Visitor

GRID, GRIDS = 12, 3


def grids_answered(visit: Visit) -> int:
    return math.ceil(len(visit.hints.shown) / GRID)


def grids_to_come(visit: Visit) -> int:
    """Of those that open the training. A small museum has fewer."""
    return max(min(GRIDS - grids_answered(visit), math.ceil(len(_unseen(visit)) / GRID)), 0)


def grid_for(visitor: Visitor | None, visit: Visit, seed: int) -> list[Painting]:
    """The next one. It stays the same until they answer."""
    unseen, model, own = _unseen(visit), training_model(visitor, visit), visit.ratings
    chosen = unseen[:0]
    if model.predictor:
        rated, hints = model.positions(own.paintings), by_position(visit.hints, model)
        known, available = rated >= 0, np.isin(model.painting_ids, unseen)
        grid = next_grid(model.predictor, rated[known], own.values[known], hints, available, GRID, seed)
        chosen = model.painting_ids[grid]
    if len(chosen) < GRID:  # The model may not know the newest paintings.
        rest = np.setdiff1d(unseen, chosen)
        chosen = np.append(chosen, rest[shuffled(rest, seed).argsort()[: GRID - len(chosen)]])
    return visit.plan.paintings(chosen.tolist())


def _unseen(visit: Visit) -> Ids:
    hung = presentable(visit.plan, visit.plan.hung)
    return np.asarray(hung[(visit.ratings.of(hung) == 0) & ~np.isin(hung, visit.hints.shown)])
