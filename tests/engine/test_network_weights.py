from dataclasses import replace

import numpy as np
import pytest

from benchmarks.generated import generate
from benchmarks.manipulation_cases import FIRST, HONEST, attempts, corridor, ratings_by_visitor, with_fakes
from recommender.engine.content import Content
from recommender.engine.lobby import choose_cover
from recommender.engine.network_weights import weigh_networks
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.training.selectors import training_sequence
from tests.engine.museums import ratings_of, two_camps

PREDICTORS = ["hybrid", "pearson", "base"]


@pytest.fixture(scope="module")
def museum():
    return generate(566, 300, HONEST, seed=7)


@pytest.fixture(scope="module")
def hybrid(museum):
    return fit("hybrid", *museum)


@pytest.fixture
def refit(museum, hybrid, name):
    """Tuning is slow, so `hybrid` keeps the first. The papers' predictors make no use of content."""
    content = museum[1] if name == "hybrid" else Content.blank(566)
    return lambda ratings: fit(name, ratings, content, hybrid)


def test_a_network_shares_one_rating_of_each_painting_and_others_count_in_full():
    ratings = weigh_networks(ratings_of([[5, 1], [4, 0], [3, 0], [2, 2], [1, 0]]), np.array([9, 9, 4, 0, 0]))
    assert ratings.weight.tolist() == [0.5, 1, 0.5, 1, 1, 1, 1]


@pytest.mark.parametrize(("others", "total"), [(0, 50), (20, 100)])
def test_a_network_has_an_allowance_that_grows_with_the_museum(others, total):
    ratings = weigh_networks(ratings_of(np.full((1 + others, 500), 4)), np.r_[1, np.zeros(others, int)])
    assert ratings.per_visitor() == pytest.approx([total * 500 / 503] + [500] * others)


def test_where_everyone_rates_a_lot_they_count_almost_in_full():
    ratings = weigh_networks(ratings_of(np.full((30, 200), 4)), np.arange(1, 31))
    assert ratings.weight.min() > 0.99


def test_networks_move_a_padded_mean_by_a_sixteenth_each():
    table = [[5, 5, 0], [0, 1, 3], [0, 0, 3]]
    means = weigh_networks(ratings_of(table), np.array([1, 0, 0])).painting_means()
    assert means == pytest.approx([3.4 + 1.6 / 16, 1 + 4 / 16, 3])


@pytest.mark.parametrize("name", PREDICTORS)
@pytest.mark.parametrize(("networked", "rated"), [(False, 0), (True, 8)])
@pytest.mark.slow
def test_one_network_cannot_lift_a_painting_from_the_lower_half_to_the_front(museum, refit, networked, rated):
    honest, content = museum
    own = dict(list(max(ratings_by_visitor(honest), key=len).items())[:rated])
    before = refit(with_fakes(honest, networked, []))
    order = corridor(before, own)
    target = min(order[283:340], key=honest.per_painting().__getitem__)
    for way, fakes in attempts(honest, content, target, order[:283], own):
        after = refit(with_fakes(honest, networked, fakes))
        assert target not in corridor(after, own)[:FIRST], way


@pytest.mark.parametrize("name", PREDICTORS)
def test_one_network_cannot_bury_a_leader_but_many_can(museum, refit):
    honest, _ = museum
    leader = min(corridor(refit(honest), {})[:FIRST], key=honest.per_painting().__getitem__)
    damned = with_fakes(honest, False, [{leader: 1}] * 600)
    assert leader in corridor(refit(damned), {})[:283]
    assert leader in corridor(refit(damned.unweighted()), {})[283:]


@pytest.mark.parametrize("selector", ["variance", "entropy"])
@pytest.mark.parametrize("decorrelate", [False, True])
def test_one_network_cannot_choose_a_training_question(museum, selector, decorrelate):
    honest, _ = museum
    target = int(training_sequence(selector, honest, False, 8)[300])
    divided = with_fakes(honest, False, [{target: 1}, {target: 5}] * 300)
    assert target not in training_sequence(selector, divided, decorrelate, 8)[:FIRST]
    assert target in training_sequence(selector, divided.unweighted(), False, 8)[:8]


@pytest.mark.parametrize("name", ["hybrid", "pearson"])
def test_visitors_on_networks_of_their_own_teach_each_other(name):
    predictor = fit(name, with_fakes(two_camps(), True, []), Content.blank(40))
    assert all(painting % 2 == 0 for painting in corridor(predictor, {0: 5, 1: 1, 2: 5, 3: 1})[:18])


def test_a_pupils_own_ratings_move_their_corridor_as_much_as_a_strangers(museum, hybrid):
    honest, content = museum
    pupils = ratings_by_visitor(honest) * 2
    predictor = fit("hybrid", with_fakes(honest, False, pupils), content, hybrid)
    row = next(row for row, ballot in enumerate(pupils) if 20 <= len(ballot) <= 30)
    own = list(pupils[row]), list(pupils[row].values())
    start = predictor.taste([], []).predicted
    pupil, stranger = (predictor.taste(*own, who).predicted - start for who in (honest.visitors + row, None))
    assert np.corrcoef(pupil, stranger)[0, 1] > 0.97
    assert pupil.std() > 0.9 * stranger.std()


def test_rating_one_painting_does_not_change_which_others_are_given_room(hybrid):
    waiting, flat = hybrid.variety.barely_rated.copy(), np.linspace(2, 4, 566)
    waiting[waiting.argmax()] = False
    fewer = replace(hybrid.variety, barely_rated=waiting)
    moved = abs(hybrid.variety.sort_keys(flat, 3) - fewer.sort_keys(flat, 3))
    assert moved[waiting].max() < 0.2


def test_the_cover_changes_only_for_a_painting_that_leads_without_any_one_rating():
    assert choose_cover(Ratings.blank(2), None) is None
    assert choose_cover(ratings_of([[5, 0], [5, 0]]), None) is None
    level = [[4, 4]] * 6
    assert choose_cover(ratings_of([*level, [1, 5]]), None) == 1
    assert choose_cover(ratings_of([*level, [1, 5]]), 0) == 0
    assert choose_cover(ratings_of(level + [[1, 5]] * 3), 0) == 1
    assert choose_cover(ratings_of([[1, 0]] * 3), 0) is None


def test_a_padded_mean_is_not_given_as_the_raters_praise():
    # All three rate the last painting worst, and a severe visitor agrees with them about the first two.
    ratings = with_fakes(ratings_of([[5, 4, 5, 5, 2]] * 3), True, [])
    for name in ("base", "pearson"):
        taste = fit(name, ratings, Content.blank(5)).taste([0, 1], [2, 1])
        assert taste.predicted[4] > 3
        assert taste.reasons([4]) == ["none"]
