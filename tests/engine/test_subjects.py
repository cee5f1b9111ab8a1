from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.generated import generate
from recommender.engine.content import Content
from recommender.engine.hybrid.shares import STARTING_SHARES
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from tests.engine.museums import ratings_of


def content_with(subjects):
    blank, unknown = Content.blank(len(subjects)), [None] * len(subjects)
    years = [(None, None)] * len(subjects)
    return Content.build(blank.colour, blank.texture, blank.embedding, unknown, unknown, unknown, years, subjects)


@given(st.lists(st.lists(st.sampled_from("abcdef"), unique=True), min_size=1, max_size=12))
def test_the_kernel_is_the_centred_cosine_of_sets_weighted_by_rarity(subjects):
    has = np.array([[name in row for name in "abcdef"] for row in subjects], float)
    counts = has.sum(axis=0)
    rows = has * np.log(len(has) / counts.clip(1)) * (counts > 1)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    rows -= rows.mean(axis=0)
    columns = content_with(subjects).kernels.get("subjects", np.zeros((len(has), 0)))
    assert columns @ columns.T == pytest.approx(rows @ rows.T, abs=1e-4)


def test_thousands_of_subjects_take_few_columns():
    subjects = np.random.default_rng(0).integers(1, 5000, (2000, 6))
    assert content_with([list(set(row)) for row in subjects.tolist()]).kernels["subjects"].shape == (2000, 64)


@pytest.mark.parametrize("subjects", [np.full((90, 3), -1), np.zeros((90, 1), int), np.arange(90)[:, None]])
def test_subjects_that_group_no_paintings_change_no_prediction(subjects):
    ratings, content = generate(90, 8, 150)
    without, other = (replace(content, subjects=each) for each in (subjects[:, :0], subjects))
    predicted = [fit("hybrid", ratings, each).taste([0, 1], [5, 1]).predicted for each in (without, other)]
    assert (predicted[0] == predicted[1]).all()


def test_a_simulated_lover_of_a_subject_gets_more_of_it():
    """It cuts across artists, styles and pictures, which are all that the model would otherwise go by."""
    _, content = generate(400, 1, 1)
    dogs = np.arange(400) % 12 == 0
    content = replace(content, subjects=np.column_stack([np.where(dogs, 1000, -1), content.subjects]))

    def dogs_among_first_twelve(content):
        predictor, rng, found = fit("hybrid", Ratings.blank(400), content), np.random.default_rng(1), []
        for _visitor in range(20):
            rated = np.r_[rng.choice(np.flatnonzero(dogs), 5, False), rng.choice(np.flatnonzero(~dogs), 7, False)]
            predicted = predictor.taste(rated, np.where(dogs[rated], 5, 2)).predicted
            predicted[rated] = 0
            found.append(dogs[np.argsort(-predicted)[:12]].sum())
        return np.mean(found)

    assert dogs_among_first_twelve(replace(content, subjects=content.subjects[:, :0])) < 2
    assert dogs_among_first_twelve(content) > 4


def test_one_subject_on_a_few_paintings_is_enough():
    predicted = fit("hybrid", Ratings.blank(30), content_with([["dogs"]] * 3 + [[]] * 27)).taste([0, 3], [5, 3])
    assert predicted.predicted[1:3].min() > predicted.predicted[4:].max()


def test_tuning_learns_that_subjects_matter():
    rng = np.random.default_rng(0)
    has = rng.random((80, 6)) < 0.25
    table = (3 + rng.normal(size=(80, 6)) @ has.T + 0.5 * rng.normal(size=(80, 80))).round().clip(1, 5)
    content = replace(Content.blank(80), subjects=np.where(has, np.arange(6), -1))
    shares = fit("hybrid", ratings_of(table).at_most(12, rng), content).tuning.shares
    assert shares["subjects"] > 2 * STARTING_SHARES["subjects"]
