import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine.content import Content
from recommender.engine.predictors import fit
from recommender.evaluation.corridors import evaluate_corridors, fit_all, meaningful_categories
from recommender.evaluation.measures import estimate, per_visitor, score_and_count
from recommender.evaluation.newcomers import evaluate_newcomers
from recommender.evaluation.results import TooLittleData
from recommender.evaluation.splits import held_out, newcomer_folds, sampled
from tests.engine.museums import ratings_of, two_camps


def means(table):
    return {row["label"]: [cell["mean"] for cell in row["cells"]] for row in table["rows"]}


def pairs(ratings):
    return set(zip(ratings.visitor.tolist(), ratings.painting.tolist(), strict=True))


def test_a_visitor_leaves_at_the_first_disappointment():
    # On the scale of 0 to 10 they meet 10 and 5, and miss 7.5. The second corridor has nothing they like.
    truth, corridor = np.array([5, 3, 2, 4, 1, 2.0]), np.array([0, 0, 0, 0, 1, 1])
    assert score_and_count(-np.arange(6.0), truth, corridor) == pytest.approx([15 / 22.5, 2 / 3])
    assert np.isnan(score_and_count(np.zeros(2), truth[4:], corridor[4:])).all()


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 3)), min_size=1, max_size=20))
def test_walks_match_the_papers_definition_written_as_loops(paintings):
    scores, weights = [], []
    for corridor in range(4):
        hung = [(rating - 1) * 2.5 for rating, place in paintings if place == corridor]
        if liked := sum(rating for rating in hung if rating >= 5):
            stop = next((n for n, rating in enumerate(hung) if rating < 5), len(hung))
            scores.append(sum(hung[:stop]) / liked)
            weights.append(corridor + 1)
    truth, corridor = np.array(paintings).T
    score = score_and_count(-np.arange(len(truth)), truth.astype(float), corridor, np.arange(1.0, 5))[0]
    assert score == pytest.approx(np.average(scores, weights=weights) if scores else np.nan, nan_ok=True)


def test_many_walks_at_once_are_each_as_if_alone():
    rng = np.random.default_rng(0)
    keys, truth, corridor = rng.integers(4, size=(3, 20, 6)), rng.integers(1, 5, (20, 6)), rng.integers(4, size=(20, 6))
    weights = rng.random((20, 4))
    alone = [[score_and_count(*walk) for walk in zip(own, truth, corridor, weights, strict=True)] for own in keys]
    np.testing.assert_allclose(score_and_count(keys, truth, corridor, weights), alone)


def test_predictors_that_are_fitted_together_predict_as_on_the_site():
    ratings, content = two_camps(), Content.blank(two_camps().paintings)
    given = [0, 1, 2], [5, 1, 4], 3
    for name, predictor in fit_all(ratings, content).items():
        assert (predictor.taste(*given).predicted == fit(name, ratings, content).taste(*given).predicted).all()


@pytest.mark.parametrize(("run", "repeats"), [(evaluate_corridors, 7), (evaluate_newcomers, 1)])
def test_the_result_is_the_same_on_any_number_of_cores(run, repeats):
    arguments = two_camps(14, 20, share=0.9), Content.blank(20), repeats
    assert run(*arguments) == run(*arguments, workers=2)


def test_intervals_are_students_and_count_each_visitor_once():
    samples = per_visitor([7, 7, 8, 9, 9], [0, 2, 2, 3, np.nan])
    assert estimate(samples)["text"] == "2.000 ± 2.484"


def test_no_split_shows_the_model_what_it_is_tested_on():
    ratings = two_camps()
    known, hidden = held_out(ratings, np.arange(5), 6, np.random.default_rng(0))
    assert len(known) == len(ratings) - 30
    assert pairs(known).union(*map(pairs, hidden)) == pairs(ratings)
    came = []
    for known, newcomers in newcomer_folds(ratings, np.arange(60), 1, keep=10, seed=0):
        assert known.per_visitor().max() == 10
        for newcomer in newcomers:
            came.append(newcomer.visitor)
            assert newcomer.visitor not in known.visitor
            assert not set(newcomer.askable) & set(newcomer.tested)
    assert sorted(came) == list(range(60))


def test_a_sample_keeps_whole_visitors():
    assert sampled(ratings_of(np.full((50, 10), 3)), 125, seed=0).per_visitor().tolist() == [10] * 12


def test_rare_and_missing_styles_share_the_tenth_corridor():
    style = np.repeat(np.arange(-1, 14), np.arange(1, 16))
    corridor = meaningful_categories(replace(Content.blank(len(style)), style=style))["style"]
    assert len(set(corridor)) == 10
    assert set(style[corridor == 9]) == {-1, 0, 1, 2, 3, 4}


def test_the_corridor_experiment_is_seeded_and_rewards_personalisation():
    ratings, content = two_camps(40, 80), Content.blank(80)
    first, again, other = (evaluate_corridors(ratings, content, repeats=1, seed=seed) for seed in (0, 0, 1))
    assert first == again != other
    random, base, pearson, hybrid, _ = means(first["tables"][0])["random"]
    assert min(pearson, hybrid) > max(random, base) + 0.2


def test_the_newcomer_experiment_compares_each_selector_with_random():
    experiment = evaluate_newcomers(two_camps(30, 30), Content.blank(30), repeats=1, predictors=["hybrid"])
    errors, gains = map(means, experiment["tables"])
    assert errors["random"][-1] < 0.7
    assert len(gains) == 5
    for label, gain in gains.items():
        assert gain == pytest.approx(100 * (1 - np.divide(errors[label], errors["random"])))


@pytest.mark.parametrize("run", [evaluate_corridors, evaluate_newcomers])
@pytest.mark.parametrize("shape", [(0, 0), (3, 40), (200, 8)])
def test_too_little_data_is_said_so(run, shape):
    with pytest.raises(TooLittleData, match=r"it needs \d+ visitors"):
        run(ratings_of(np.full(shape, 4)), Content.blank(shape[1]))


def test_visitors_who_like_nothing_are_too_little_data_for_corridors():
    with pytest.raises(TooLittleData, match="neutral or better"):
        evaluate_corridors(ratings_of(np.ones((6, 12))), Content.blank(12), repeats=1)


@pytest.mark.parametrize("run", [evaluate_corridors, evaluate_newcomers])
def test_ratings_that_are_all_alike_still_give_plain_json(run):
    assert "NaN" not in json.dumps(run(ratings_of(np.full((10, 12), 4)), Content.blank(12), repeats=1))
