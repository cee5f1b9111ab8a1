from collections import Counter
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine.content import Content
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.training.informed import next_informed
from recommender.engine.training.selectors import (
    SELECTORS,
    rating_variances,
    training_sequence,
    visitor_entropies,
)
from tests.engine.museums import ratings_of, schools

tables = st.lists(st.lists(st.integers(0, 5), min_size=7, max_size=7), min_size=1, max_size=8)


def test_variance_asks_about_the_most_divisive_painting_that_a_few_have_rated():
    ratings = ratings_of([[3, 1, 2, 1], [3, 5, 4, 5], [3, 3, 3, 0]])
    assert rating_variances(ratings)[:3] == pytest.approx([0, 8 / 3, 2 / 3])
    assert training_sequence("variance", ratings, False, 2).tolist() == [1, 2, 0, 3]


def test_entropy_counts_not_rated_as_an_outcome():
    # Four visitors: all told apart, two pairs, one against three who did not rate, all alike.
    ratings = ratings_of([[1, 2, 5, 3], [2, 2, 0, 3], [3, 4, 0, 3], [4, 4, 0, 3]])
    assert visitor_entropies(ratings) == pytest.approx([0, 1, 0.75 * log2(3), 2])
    assert training_sequence("entropy", ratings, False, 2).tolist() == [0, 1, 2, 3]


@given(tables)
def test_entropy_is_the_visitors_entropy_less_the_ratings(table):
    rows = [row for row in table if any(row)] or [[0] * 7]
    shares = [[count / len(rows) for count in Counter(column).values()] for column in zip(*rows, strict=True)]
    expected = [log2(len(rows)) + sum(share * log2(share) for share in column) for column in shares]
    assert visitor_entropies(ratings_of(table)) == pytest.approx(expected)


@pytest.mark.parametrize("copy", [[5, 5, 1, 1], [1, 1, 5, 5]], ids=["same", "opposite"])
def test_decorrelation_swaps_a_copy_for_an_independent_painting(copy):
    ratings = ratings_of(np.tile(np.transpose([[5, 5, 1, 1], copy, [4, 2, 4, 2]]), (5, 1)))
    assert set(training_sequence("variance", ratings, False, 2)[:2]) == {0, 1}
    assert 2 in training_sequence("variance", ratings, True, 2)[:2]


def test_decorrelation_discounts_a_correlation_that_rests_on_few_raters():
    # Paintings 0 and 1 are rated alike. Painting 2 follows them loosely over 40 raters, 3 exactly over three.
    first = np.tile([5, 1], 20)
    loose = np.where(np.arange(40) < 32, (first + 3) // 2, 3)
    ratings = ratings_of(np.transpose([first, first, loose, [3, 2, 3] + [0] * 37]))
    assert 3 in training_sequence("variance", ratings, True, 2)[:2]


@given(tables, st.sampled_from(SELECTORS), st.booleans(), st.integers(1, 9))
def test_a_sequence_names_every_painting_once(table, name, decorrelate, batch):
    assert sorted(training_sequence(name, ratings_of(table), decorrelate, batch)) == list(range(7))


@pytest.mark.parametrize("name", SELECTORS)
@pytest.mark.parametrize("paintings", [0, 1, 1000])
def test_a_museum_without_ratings_has_a_sequence(name, paintings):
    sequence = training_sequence(name, Ratings.blank(paintings), True, 8)
    assert len(set(sequence)) == min(paintings, 400)


def interview(predictor, paintings, count, answer=lambda painting: 4, seed=0):
    asked = []
    for _ in range(count):
        asked.append(next_informed(predictor, asked, [answer(p) for p in asked], np.ones(paintings, bool), seed))
    return asked


@pytest.mark.parametrize("size", [20, 150])
def test_informed_asks_about_a_different_school_each_time(size):
    school, content = schools(size, count=5)
    asked = interview(fit("hybrid", Ratings.blank(len(school)), content), len(school), 4)
    assert len(set(school[asked])) == 4


def test_informed_is_repeatable_and_depends_on_the_answers():
    school, content = schools(count=4)
    predictor = fit("hybrid", Ratings.blank(120), content)
    first, again, other = (interview(predictor, 120, 12, lambda p, s=s: 5 if school[p] == s else 1) for s in (0, 0, 1))
    assert first == again
    assert (school[first] == 0).sum() > (school[other] == 0).sum()


def test_informed_asks_only_about_what_is_available():
    predictor, available = fit("hybrid", Ratings.blank(900), Content.blank(900)), np.arange(900) == 617
    assert next_informed(predictor, [], [], available, 0) == 617
    assert next_informed(predictor, [617], [3], available, 0) is None
