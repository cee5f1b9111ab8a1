import numpy as np
import pytest

from recommender.engine.content import Content
from recommender.evaluation.conclusions import conclude
from recommender.evaluation.corridors import evaluate_corridors
from recommender.evaluation.measures import compare
from recommender.evaluation.newcomers import ROWS, evaluate_newcomers
from recommender.models import RecommenderSettings as Settings
from tests.engine.museums import ratings_of, two_camps

PREDICTORS = ("hybrid", "pearson", "base", "random")


def measured(names, ahead=None, visitors=60, seed=0):
    """Visitors differ far more than the choices do. `ahead` is added to some choices."""
    rng = np.random.default_rng(seed)
    own = rng.normal(0.6, 0.2, visitors)
    return compare({name: own + rng.normal((ahead or {}).get(name, 0), 0.02, visitors) for name in names})


def of_predictors(*arguments, **options):
    return {"title": "", "predictors": measured(PREDICTORS, *arguments, **options)}


def noise(seed, shape):
    return ratings_of(np.random.default_rng(seed).integers(1, 6, shape)), Content.blank(shape[1])


def test_the_intervals_hold_for_whichever_choice_came_first():
    def misled(seed):
        found = measured(ROWS, visitors=12, seed=seed)
        worst, *_, best = sorted(ROWS, key=found["means"].get)
        return found["means"][best] - found["means"][worst] > found["margins"][best][worst]

    assert 0.01 < np.mean([misled(seed) for seed in range(400)]) < 0.05


@pytest.mark.parametrize(
    ("run", "repeats", "shape", "choices"),
    [
        (evaluate_corridors, 10, (10, 12), [Settings(predictor=name) for name in PREDICTORS]),
        (evaluate_newcomers, 1, (10, 10), [Settings(selector=name) for name in Settings.Selector.values]),
    ],
)
def test_ratings_of_pure_noise_rarely_show_a_real_difference(run, repeats, shape, choices):
    results = (run(*noise(seed, shape), repeats, seed) for seed in range(20))
    assert sum(any(conclude(result, chosen).real for chosen in choices) for result in results) <= 2


def test_two_camps_call_for_a_predictor_that_tells_them_apart():
    found = conclude(evaluate_corridors(two_camps(40, 80), Content.blank(80), 2), Settings(predictor="base"))
    assert found.best in ("hybrid", "pearson") and found.against == "base"
    assert found.real and found.change and found.advice == f"Switch to {found.best.title()}."


def test_a_selector_that_asks_about_paintings_rated_at_random_is_found_out():
    rng = np.random.default_rng(0)
    table = np.repeat(rng.choice([2, 4], (40, 1)), 40, axis=1)
    table[:, :14] = rng.choice([1, 5], (40, 14))
    result = evaluate_newcomers(ratings_of(table), Content.blank(40), 1, predictors=["hybrid"])
    found = conclude(result, Settings(selector="variance", training_length=5))
    assert found.change and found.against == "variance"


def test_the_best_in_use_is_kept_and_set_against_the_runner_up():
    found = conclude(of_predictors({"hybrid": 0.06, "base": 0.03}), Settings())
    assert (found.advice, found.against, found.real) == ("Keep Hybrid.", "base", True)
    assert found.findings[0] == "Hybrid did best, and is in use."
    assert abs(found.difference - 0.03) < found.margin < 0.015


def test_a_lead_that_could_be_chance_is_no_cause_to_change():
    found = conclude(of_predictors({"pearson": 0.075, "base": 0.047}, visitors=12), Settings(predictor="base"))
    text = " ".join(found.findings)
    assert found.advice == "Keep Base." and "Pearson did best. Base is in use." in text
    assert "could be chance" in text and "Only 12 visitors" in text
    close = of_predictors({"pearson": 0.075, "base": 0.047, "hybrid": 0.06}, visitors=12)
    assert conclude(close, Settings(predictor="base")).advice == "Too close to call. When in doubt, use Hybrid."
    assert conclude(close, Settings()).advice == "Keep Hybrid."


def test_the_one_in_use_wins_a_tie():
    tied = {"title": "", "predictors": compare(dict.fromkeys(PREDICTORS, np.ones(9)))}
    found = conclude(tied, Settings(predictor="pearson"))
    assert found.best == "pearson" and not found.real


def test_nobody_is_told_to_switch_to_a_random_order():
    found = conclude(of_predictors({"random": 0.1}), Settings())
    assert not found.change and "no pattern" in found.findings[-1]


def test_selectors_are_compared_as_the_museum_would_use_them():
    def winner(name):
        return measured(ROWS, {name: -0.1})

    by_given = {"5": winner("variance"), "12": winner("entropy, decorrelated")}
    result = {"title": "", "selectors": {"hybrid": by_given, "pearson": {"5": winner("random")}}}
    assert conclude(result, Settings(decorrelate=True)).advice == "Switch to Variance."
    assert conclude(result, Settings(training_length=20)).advice == "Switch to Entropy (decorrelated)."
    assert conclude(result, Settings(selector="entropy", decorrelate=True, training_length=12)).advice[:4] == "Keep"
    assert conclude(result, Settings(predictor="pearson")).best == "random"
    assert "learns nothing" in conclude(result, Settings(predictor="base")).findings[-1]
