from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine import classic
from recommender.engine.content import Content
from recommender.engine.predictors import fit
from tests.engine.museums import ratings_of


def model(name, table):
    return fit(name, ratings_of(table), Content.blank(len(table[0])))


def test_base_is_the_paintings_mean_or_else_the_museums():
    assert model("base", [[5, 1, 0], [4, 2, 0]]).taste([], []).predicted.tolist() == [4.5, 1.5, 3]


def test_pearson_matches_a_worked_example():
    # The visitor's deviations are (1, -1). The first rater's are (2, -2, 1, -1), so they correlate at 1.
    # The second's are (-1, 2, -1), so they correlate at -3 / sqrt(2 * 5).
    predicted = model("pearson", [[5, 1, 4, 2], [2, 5, 2, 0]]).taste([0, 1], [4, 2]).predicted
    opposite = 3 / 10**0.5
    assert predicted[2] == pytest.approx(3 + (1 * 1 + opposite * 1) / (1 + opposite))
    assert predicted[3] == pytest.approx(3 - 1)


@pytest.mark.parametrize(
    ("rated", "values"), [([0], [5]), ([0, 1], [4, 4]), ([3, 4], [5, 1])], ids=["one", "identical", "no overlap"]
)
def test_pearson_falls_back_on_base_without_a_usable_neighbour(rated, values):
    predicted = model("pearson", [[5, 1, 4, 0, 0], [2, 5, 1, 0, 0]]).taste(rated, values).predicted
    assert predicted[:3].tolist() == [3.5, 3, 2.5]


def test_a_visitor_is_not_their_own_neighbour():
    # Their stored rating of the third painting has since been withdrawn.
    predictor = model("pearson", [[5, 1, 5], [4, 2, 3]])
    assert predictor.taste([0, 1], [5, 1], exclude=0).predicted[2] == pytest.approx(3)
    assert predictor.taste([0, 1], [5, 1]).predicted[2] > 3.5


def test_clipping_to_the_scale_keeps_the_order():
    predicted = model("pearson", [[2, 1, 4, 5, 1, 1]]).taste([0, 1], [5, 4]).predicted
    assert 4.99 < predicted[2] < predicted[3] <= 5


def test_a_huge_museum_keeps_those_who_have_rated_most(monkeypatch):
    monkeypatch.setattr(classic, "MOST_RATINGS", 5)
    assert set(model("pearson", [[5, 1, 0, 0], [2, 5, 2, 1]]).deviations.visitor) == {1}


def by_the_formula(table, own, painting):
    own_mean, moved, total = mean(own.values()), 0, 0
    for row in table:
        theirs = {place: value - mean(v for v in row if v) for place, value in enumerate(row) if value}
        shared = [(own[place] - own_mean, theirs[place]) for place in own if place in theirs]
        spread = (sum(a * a for a, _ in shared) * sum(b * b for _, b in shared)) ** 0.5
        if painting in theirs and spread:
            weight = sum(a * b for a, b in shared) / spread
            moved, total = moved + weight * theirs[painting], total + abs(weight)
    if total > 1e-6:
        return min(max(own_mean + moved / total, 1), 5)
    return mean([row[painting] for row in table if row[painting]] or [v for row in table for v in row if v] or [3])


@given(
    st.lists(st.lists(st.integers(0, 5), min_size=6, max_size=6), min_size=1, max_size=6),
    st.dictionaries(st.integers(0, 5), st.integers(1, 5), min_size=1),
)
def test_pearson_matches_the_papers_formula_written_as_loops(table, own):
    predicted = model("pearson", table).taste(list(own), list(own.values())).predicted
    assert predicted == pytest.approx([by_the_formula(table, own, painting) for painting in range(6)], abs=0.002)


def test_random_covers_the_scale():
    predicted = model("random", [[0] * 2000]).taste([], []).predicted
    assert np.histogram(predicted, 4, (1, 5))[0].min() > 400


def test_reasons_say_where_a_prediction_came_from():
    table = [[5, 1, 5, 0, 0], [0, 0, 0, 5, 0], [0, 0, 0, 4, 0], [0, 0, 0, 4, 0]]
    reasons = model("pearson", table).taste([0, 1], [5, 2]).reasons([2, 3, 4])
    assert reasons == ["neighbours", "popular", "none"]
