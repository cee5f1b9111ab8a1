"""Picks, passes and wishes, and the grids that ask for them."""

import numpy as np

from recommender.engine.content import Content
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.taste import NO_HINTS, Hints
from recommender.engine.training.grids import next_grid


def test_a_grid_shows_nothing_twice():
    predictor = fit("hybrid", Ratings.blank(30), Content.blank(30))
    first = next_grid(predictor, [0], [5], NO_HINTS, np.ones(30, bool), 12, seed=1)
    hints = Hints(first[:2], first[2:], np.zeros((0, 30)))
    second = next_grid(predictor, [0], [5], hints, np.ones(30, bool), 24, seed=1)
    assert sorted([*first, *second]) == list(range(1, 30))
