"""The contract that every predictor keeps."""

import io
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest

from recommender.engine.content import Content
from recommender.engine.predictors import PREDICTORS, fit, load
from recommender.engine.training.informed import next_informed
from tests.engine.museums import random_museum, ratings_of, schools

pytestmark = [pytest.mark.parametrize("name", PREDICTORS), pytest.mark.filterwarnings("error")]


def assert_usable(predictor, paintings, rated, values, exclude=None):
    taste = predictor.taste(rated, values, exclude)
    assert taste.predicted.shape == (paintings,)
    assert taste.predicted.dtype == np.float32
    assert ((taste.predicted >= 1) & (taste.predicted <= 5)).all()
    assert 1 <= taste.level <= 5
    keys = taste.sort_keys(seed=7)
    assert keys.dtype == np.float32
    assert np.isfinite(keys).all()
    reasons = taste.reasons(np.arange(paintings))
    assert len(reasons) == paintings
    assert set(reasons) <= {"neighbours", "popular", "none"}
    assert taste.reasons([]) == []
    asked = next_informed(predictor, rated, values, np.ones(paintings, bool), seed=7)
    assert asked is None if len(rated) == paintings else asked in set(range(paintings)) - set(rated)


@pytest.mark.parametrize("visitors", [0, 1, 2, 30])
@pytest.mark.parametrize("paintings", [0, 1, 3, 12, 150])
def test_any_size_of_museum_works(name, paintings, visitors):
    ratings, described = random_museum(paintings, visitors, seed=paintings + visitors)
    for content in described, Content.blank(paintings):
        predictor = fit(name, ratings, content)
        for count in {0, min(1, paintings), paintings // 2, paintings}:
            for exclude in None, 0:
                assert_usable(predictor, paintings, list(range(count)), np.arange(count) % 5 + 1, exclude)


@pytest.mark.parametrize("value", [1, 3, 5])
def test_a_museum_where_every_rating_is_the_same_works(name, value):
    predictor = fit(name, ratings_of(np.full((40, 20), value)), Content.blank(20))
    assert_usable(predictor, 20, [0, 1], [value, 6 - value])
    if name != "random":
        assert predictor.taste([0, 1], [value, value]).predicted == pytest.approx(value, abs=0.4)


def test_identical_paintings_and_visitors_who_share_nothing_work(name):
    labels, year = np.zeros((3, 40), np.int32), np.full(40, 1900, np.float32)
    content = Content(*np.ones((3, 40, 4), np.float32), *labels, year, np.zeros((40, 1), np.int32))
    assert_usable(fit(name, ratings_of(np.diag(np.arange(40) % 5 + 1)), content), 40, [0, 1], [5, 1])


def test_a_saved_model_gives_the_same_answers(name):
    predictor, file = fit(name, *random_museum(40, 30, seed=1)), io.BytesIO()
    np.savez(file, allow_pickle=False, **predictor.arrays())
    loaded = load(name, dict(np.load(io.BytesIO(file.getvalue()))))
    before, after = (model.taste([1, 2, 3], [5, 1, 4], exclude=2) for model in (predictor, loaded))
    assert (before.predicted == after.predicted).all()
    assert (before.level, before.reasons(range(40))) == (after.level, after.reasons(range(40)))
    assert (before.sort_keys(3) == after.sort_keys(3)).all()


def test_fitting_is_repeatable_and_leaves_its_input_alone(name):
    ratings, content = random_museum(40, 30, seed=2)
    first = fit(name, ratings, content).taste([4, 9, 2], [5, 1, 4]).predicted
    fresh_ratings, fresh_content = random_museum(40, 30, seed=2)
    assert (ratings.value == fresh_ratings.value).all()
    np.testing.assert_equal(astuple(content), astuple(fresh_content))
    assert (fit(name, fresh_ratings, fresh_content).taste([4, 9, 2], [5, 1, 4]).predicted == first).all()


def test_the_order_of_a_visitors_ratings_does_not_matter(name):
    predictor = fit(name, *random_museum(40, 30, seed=3))
    forwards, backwards = predictor.taste([4, 9, 2], [5, 1, 4]), predictor.taste([2, 9, 4], [4, 1, 5])
    assert forwards.predicted == pytest.approx(backwards.predicted, abs=1e-4)


def test_similar_paintings_are_others_of_the_same_school(name):
    school, content = schools()
    similar = fit(name, ratings_of(np.zeros((0, 90))), content).similar(40, 8)
    assert len(set(similar) - {40}) == 8
    assert (school[similar] == school[40]).all()


def test_nothing_is_similar_to_a_painting_of_which_nothing_is_known(name):
    assert len(fit(name, ratings_of(np.zeros((0, 5))), Content.blank(5)).similar(0, 3)) == 0


def test_answering_a_visitor_imports_no_heavy_library(name, tmp_path):
    np.savez(tmp_path / "model.npz", **fit(name, *random_museum(20, 20, seed=4)).arrays())
    script = f"""
import sys, numpy
from recommender.engine import lobby, predictors
from recommender.engine.training import informed
model = predictors.load({name!r}, dict(numpy.load(sys.argv[1])))
model.taste([1, 2], [5, 1]).sort_keys(0)
informed.next_informed(model, [1], [5], numpy.ones(20, bool), 0)
sys.exit(", ".join({{"scipy", "sklearn", "PIL", "django"}} & set(sys.modules)) or 0)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "model.npz"], check=True, cwd=Path(__file__).parents[2])
