"""The image model's guess at appeal."""

from dataclasses import replace

import numpy as np
import pytest

from recommender.engine.content import Content
from recommender.engine.pictures.appeal import UNWANTED, direction_of_appeal, guess_appeal
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from tests.engine.museums import ratings_of

GUESS = np.random.default_rng(0).standard_normal(300, np.float32).clip(-2.5, 2.5)
CONTENT = replace(Content.blank(300), guess=GUESS)


def weight(taste):
    """Levels for each standard deviation of the guess."""
    return np.polyfit(GUESS, taste.predicted, 1)[0]


def test_it_orders_opening_day_and_is_not_the_visitors_opinion():
    predictor = fit("hybrid", Ratings.blank(300), CONTENT)
    taste = predictor.taste([], [])
    assert weight(taste) == pytest.approx(0.072, abs=0.01)
    assert not {"popular", "neighbours"} & set(taste.reasons(range(300)))
    assert (predictor.prior.means == 3).all()
    assert (fit("base", Ratings.blank(300), CONTENT).taste([], []).predicted == 3).all()


@pytest.mark.parametrize("true_weight", [0, 0.5])
def test_a_museum_learns_its_weight(true_weight):
    rng = np.random.default_rng(1)
    table = (3 + true_weight * GUESS + rng.normal(0, 0.8, (40, 300))).round().clip(1, 5)
    predictor = fit("hybrid", ratings_of(table).at_most(15, rng), CONTENT)
    assert weight(predictor.taste([], [])) == pytest.approx(true_weight, abs=0.07)


def test_a_visitor_can_raise_it_or_take_it_to_nothing():
    predictor = fit("hybrid", Ratings.blank(300), CONTENT)
    agreeing, disagreeing = ((3 + sign * GUESS[:12]).round().clip(1, 5) for sign in (1, -1))
    assert weight(predictor.taste(range(12), agreeing)) > 0.16
    assert weight(predictor.taste(range(12), disagreeing)) < 0


def test_it_does_not_outweigh_a_few_clear_ratings():
    style = np.arange(300) % 15
    predictor = fit("hybrid", Ratings.blank(300), replace(CONTENT, style=style, guess=GUESS - (style == 0)))
    keys = predictor.taste([0, 15, 30, 45, 1, 16, 31, 46], [5] * 4 + [1] * 4).sort_keys(0)
    assert (style[60:][np.argsort(-keys[60:])[:16]] == 0).all()


def test_what_it_underrates_takes_turns_near_the_front():
    taste = fit("hybrid", Ratings.blank(300), CONTENT).taste([], [])
    shown = np.concatenate([np.argsort(-taste.sort_keys(seed))[:24] for seed in range(300)])
    assert set(shown) >= set(np.argsort(GUESS)[:30])
    assert 0.02 < (GUESS[shown] < 0).mean() < 0.12


def test_its_direction_has_none_of_the_unwanted_ones():
    rng, vectors = np.random.default_rng(0), {}

    def encode(texts):
        return np.array([vectors.setdefault(text, rng.normal(size=16)) for text in texts])

    direction = direction_of_appeal(encode)
    assert direction @ (vectors["beautiful"] - vectors["ugly"]) > 1
    assert [direction @ np.subtract(*encode(pair)) for pair in UNWANTED] == pytest.approx([0] * 4, abs=1e-9)


def test_a_picture_without_an_embedding_is_guessed_to_be_average():
    embedding = np.array([[1, 0, 9, 9], [0, 0, 0, 0], [3, 0, 1, 1]], np.float16)
    assert guess_appeal(embedding, np.array([1.0, 0])).tolist() == [-1, 0, 1]
    assert guess_appeal(embedding[:2], np.array([1.0, 0])).tolist() == [0, 0]
