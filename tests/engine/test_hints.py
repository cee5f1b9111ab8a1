"""Picks, passes and wishes, and the grids that ask for them."""

from dataclasses import replace

import numpy as np
import pytest

from recommender.engine.content import Content
from recommender.engine.predictors import PREDICTORS, fit
from recommender.engine.ratings import Ratings
from recommender.engine.taste import NO_HINTS, Hints
from recommender.engine.training.grids import next_grid
from recommender.engine.training.informed import next_informed
from tests.engine.museums import random_museum, schools

pytestmark = pytest.mark.filterwarnings("error")
SCHOOL, CONTENT = schools(30, count=6)
EVERYTHING = np.ones(len(SCHOOL), bool)


def hints(picked=(), passed=(), wished=()):
    return Hints(np.array(picked, np.intp), np.array(passed, np.intp), np.array(wished, np.float32))


def wish_for(chosen):
    return (chosen - chosen.mean()) / chosen.std()


def opening_day(content=CONTENT, name="hybrid"):
    return fit(name, Ratings.blank(len(content)), content)


def first(taste, count=30):
    return np.argsort(-taste.sort_keys(0))[:count]


@pytest.mark.parametrize("name", ["hybrid", "pearson", "base"])
@pytest.mark.parametrize("given", [hints([31], [0, 60]), hints([31]), hints(wished=[wish_for(SCHOOL == 1)])])
def test_a_pick_or_a_wish_brings_its_like_to_the_front(name, given):
    taste = opening_day(name=name).taste([], [], hints=given)
    assert (SCHOOL[first(taste, 12)] == 1).all()
    assert taste.hints is given


def test_the_papers_predictions_stay_the_papers():
    assert (opening_day(name="base").taste([], [], hints=hints([31], [0])).predicted == 3).all()


def test_something_to_avoid_goes_to_the_back():
    taste = opening_day().taste([], [], hints=hints(wished=[-wish_for(SCHOOL == 1)]))
    assert (SCHOOL[np.argsort(taste.predicted)[:30]] == 1).all()


def test_passes_alone_say_nothing():
    assert (opening_day().taste([], [], hints=hints(passed=[0, 31, 60])).predicted == 3).all()


@pytest.mark.parametrize(
    "given", [hints([0, 1, 2, 90], [30, 60, 120]), hints(wished=[wish_for(SCHOOL == 0), wish_for(SCHOOL == 3)])]
)
def test_two_loves_both_come_to_the_front(given):
    counts = np.bincount(SCHOOL[first(opening_day().taste([], [], hints=given), 45)])
    assert counts[0] + counts[3] >= 40
    assert counts[3] >= 12


@pytest.mark.parametrize("given", [hints([30, 31], [0, 60, 90]), hints(wished=[wish_for(SCHOOL == 1)])])
def test_ratings_override_hints(given):
    predicted = opening_day().taste([32, 33, 34, 1, 2, 3], [1, 2, 1, 4, 5, 4], hints=given).predicted
    assert predicted[SCHOOL == 1].mean() < 2.5 < 3 < predicted[SCHOOL == 0].mean()


def test_a_pick_that_is_then_rated_badly_no_longer_counts():
    predictor = opening_day()
    assert predictor.taste([31], [1], hints=hints([31], [0])).predicted == pytest.approx(
        predictor.taste([31], [1]).predicted
    )


@pytest.mark.parametrize("name", PREDICTORS)
@pytest.mark.parametrize("paintings", [1, 3, 300])
def test_any_hints_work_in_any_museum(name, paintings):
    ratings, described = random_museum(paintings, 5, seed=0)
    every, wished = np.arange(paintings), np.random.default_rng(0).normal(0, 9, (2, paintings))
    for content in described, Content.blank(paintings):
        predictor = fit(name, ratings, content)
        for given in hints(every), hints(every[::2], every[1::2], wished):
            for rated in every[:0], every[1:]:
                taste = predictor.taste(rated, rated % 5 + 1, 0, given)
                assert ((taste.predicted >= 1) & (taste.predicted <= 5)).all()
                assert taste.sort_keys(0).dtype == taste.predicted.dtype == np.float32
                assert len(next_grid(predictor, rated, rated % 5 + 1, given, every >= 0, 12, 0)) == 0
                assert next_informed(predictor, rated, rated % 5 + 1, every >= 0, 0, given) not in {None, *rated}


def test_the_first_grid_has_every_school_and_no_oddity():
    embedding = CONTENT.embedding.copy()
    embedding[::30] = np.random.default_rng(1).normal(0, 3, (6, 32))
    predictor = opening_day(replace(CONTENT, embedding=embedding))
    for seed in range(5):
        grid = next_grid(predictor, [], [], NO_HINTS, EVERYTHING, 6, seed)
        assert len(set(SCHOOL[grid])) == 6
        assert (grid % 30 != 0).all()


@pytest.mark.parametrize(("artists", "most"), [(12, 1), (4, 3)])
def test_a_grid_repeats_an_artist_only_when_it_must(artists, most):
    artist = np.arange(len(SCHOOL)) * artists // len(SCHOOL)
    grid = next_grid(opening_day(replace(CONTENT, artist=artist)), [], [], NO_HINTS, EVERYTHING, 12, seed=0)
    assert np.bincount(artist[grid]).tolist() == [most] * artists


def test_a_later_grid_follows_the_taps_and_still_explores():
    given = hints([30], [0, 60, 90, 120, 150])
    counts = np.bincount(SCHOOL[next_grid(opening_day(), [], [], given, EVERYTHING, 12, seed=0)])
    assert counts[1] >= 3
    assert np.count_nonzero(counts) >= 4


def test_grids_are_repeatable_and_show_nothing_twice():
    predictor, available = opening_day(Content.blank(30)), np.arange(30) != 29
    shown, again = (next_grid(predictor, [0], [5], NO_HINTS, available, 12, seed=1) for _ in range(2))
    assert (shown == again).all()
    rest = next_grid(predictor, [0], [5], hints(shown[:2], shown[2:]), available, 24, seed=1)
    assert sorted([*shown, *rest]) == list(range(1, 29))


def test_the_first_question_after_a_grid_is_a_new_painting_near_the_picks():
    given = hints([30, 31], [0, 60, 90, 120, 150])
    assert next_informed(opening_day(), [], [], EVERYTHING, 0, given) in range(32, 60)
