from dataclasses import replace

import numpy as np
import pytest

from recommender.engine.content import Content
from recommender.engine.lobby import popular_weights
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from tests.engine.museums import ratings_of, schools, two_camps


def first(taste, seed, count=24):
    return np.argsort(-taste.sort_keys(seed))[:count]


def test_the_papers_predictors_order_by_prediction_alone():
    predictor = fit("pearson", two_camps(), Content.blank(40))
    taste = predictor.taste([0, 1], [5, 1])
    assert (taste.sort_keys(5) == taste.predicted).all()


def test_barely_rated_paintings_take_turns_in_a_little_room_near_the_front():
    rng = np.random.default_rng(0)
    table = (rng.normal(3, 0.8, 300) + rng.normal(0, 0.7, (30, 300))).round().clip(1, 5)
    table[:, 260:] = 0
    predictor = fit("hybrid", ratings_of(table), Content.blank(300))
    taste = predictor.taste([], [])
    assert (np.argsort(-taste.predicted)[:24] < 260).all()
    shown = np.concatenate([first(taste, seed) for seed in range(200)])
    assert 0.03 < (shown >= 260).mean() < 0.2
    assert set(shown) >= set(range(260, 300))


def test_near_identical_paintings_are_spread_out():
    _, content = schools(100, count=2)
    embedding = content.embedding.copy()
    embedding[:12] = embedding[0] + np.random.default_rng(0).normal(0, 0.02, (12, 32))
    predictor = fit("hybrid", Ratings.blank(200), replace(content, embedding=embedding))
    taste = predictor.taste([0, 150], [5, 1])
    assert (np.argsort(-taste.predicted)[:12] < 12).all()
    assert 1 <= (first(taste, 0, 12) < 12).sum() <= 8


def test_keys_depend_on_the_seed_and_on_nothing_else():
    predictor = fit("hybrid", Ratings.blank(200), Content.blank(200))
    taste = predictor.taste([], [])
    assert (first(taste, 2**70) == first(taste, 2**70)).all()
    assert len({painting for seed in range(40) for painting in first(taste, seed)}) > 170
    assert (taste.predicted == 3).all()


def test_popular_weights_rise_with_the_shrunk_mean():
    # Two fives, nothing, and one one, beside an overall mean of 3: the means shrink to 4, 3 and 7/3.
    expected = np.exp([4, 3, 7 / 3])
    assert popular_weights([10, 0, 1], [2, 0, 1], 3) == pytest.approx(expected / expected.sum())


def test_a_corridor_with_nothing_left_to_see_comes_last():
    weights = popular_weights([5, 2, 0], [1, 2, 0], 2.3, unseen=[0, 30, 30])
    assert weights[0] == 0 < weights[1] < weights[2]
    assert popular_weights([5], [1], 5, unseen=[0]).tolist() == [0]
    assert len(popular_weights([], [])) == 0
