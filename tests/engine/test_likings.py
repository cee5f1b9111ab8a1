"""Simulated visitors, who answer about paintings with forty traits."""

import numpy as np
import pytest

from recommender.engine.likings import Answers, Liking, find_likings

TRAITS, VISITORS = 40, 100


def likings(seed, count, taste, *, picking=False, level=3):
    """`taste` adds so many levels for each of some traits."""
    rng = np.random.default_rng(seed)
    has = rng.random((TRAITS, count)) < np.geomspace(0.3, 0.03, TRAITS)[:, None]
    has[-1] = has[0]
    felt = level + rng.normal(0, 0.6 if taste else 1.2, count) + sum(has[n] * step for n, step in taste.items())
    ratings = np.zeros(count) if picking else felt.round().clip(1, 5)
    return find_likings(has, np.linspace(3, 1, TRAITS), Answers(ratings, picking & (felt > 4)))


@pytest.mark.parametrize("count", [8, 36, 150])
@pytest.mark.parametrize("manner", [{}, {"level": 4.5}, {"level": 1.8}, {"picking": True}])
def test_random_answers_rarely_get_a_claim(count, manner):
    assert sum(bool(likings(seed, count, {}, **manner)) for seed in range(VISITORS)) <= 10


@pytest.mark.parametrize("picking", [False, True])
def test_a_consistent_taste_gets_its_claim_and_not_its_double(picking):
    found = [likings(seed, 36, {0: 2}, picking=picking) for seed in range(VISITORS)]
    assert found.count([Liking(0, loved=True)]) >= 88


def test_two_loves_and_an_aversion_are_all_found():
    found = [set(likings(seed, 120, {0: 1.7, 6: 1.7, 10: -2.5})) for seed in range(VISITORS)]
    assert sum(each >= {Liking(0, loved=True), Liking(6, loved=True)} for each in found) >= 90
    assert sum(Liking(10, loved=False) in each for each in found) >= 60


def test_no_answers_and_no_traits():
    for traits, count in ((0, 0), (0, 5), (3, 0)):
        answers = Answers(np.arange(count) + 1.0, np.zeros(count, bool))
        assert find_likings(np.ones((traits, count), bool), np.ones(traits), answers) == []
