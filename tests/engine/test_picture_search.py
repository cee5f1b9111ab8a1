"""Scoring pictures against texts."""

import numpy as np
import pytest

from recommender.engine.glossary import Glossary, glossary_layout
from recommender.engine.kernels import unit_rows
from recommender.engine.picture_search import (
    FIRST_FEW,
    LIKELY,
    MOST_SCORED,
    QUARTERS,
    TITLE_WEIGHT,
    PictureIndex,
    layout,
)

WIDTH = 64


def directions(seed, *shape):
    rows = np.random.default_rng(seed).normal(size=(np.prod(shape), WIDTH)).astype(np.float32)
    return unit_rows(rows).reshape(*shape, WIDTH)


USUAL, (EMPTY, QUERY) = directions(100, 200), directions(101, 2)


def index_of(wholes, quarters=None, titles=None):
    quarters = wholes[:, None].repeat(QUARTERS, 1) if quarters is None else quarters
    titles = USUAL.mean(axis=0) + 0 * wholes if titles is None else titles
    index = PictureIndex(np.zeros((), layout(len(wholes), WIDTH)))
    index.begin(list(range(1, len(wholes) + 1)), USUAL, EMPTY)
    index.fill(slice(None), wholes, quarters, titles, USUAL)
    return index


@pytest.mark.parametrize("seed", range(3))
def test_scores_follow_the_formula(seed):
    wholes, quarters, titles = directions(seed, 30), directions(seed + 10, 30, QUARTERS), directions(seed + 20, 30)

    def nearness(pictures):
        return (pictures @ QUERY - (pictures @ USUAL.T).mean(axis=-1)) / (pictures @ USUAL.T).std(axis=-1)

    titled = unit_rows(titles - USUAL.mean(axis=0)) @ (QUERY - USUAL.mean(axis=0))
    expected = (nearness(wholes) + nearness(quarters).max(axis=1) + TITLE_WEIGHT * titled) / 2
    index = index_of(wholes, quarters, titles)
    assert index.scores(QUERY[None])[:, 0] == pytest.approx(expected, abs=0.03)
    scored = index.search(QUERY)
    assert scored.scores == pytest.approx(expected[scored.paintings - 1], abs=1)
    assert set(scored.paintings[scored.found] - 1) == set(np.argsort(-expected)[: scored.found.sum()])
    assert (np.diff(scored.scores[scored.found]) <= 0).all()


def test_of_two_equal_pictures_the_one_like_the_best_comes_first():
    wholes, (manner, other) = directions(0, 60), directions(1, 2)
    wholes[:3] = unit_rows(2 * QUERY + manner + wholes[:3] / 4)
    wholes[3:5] = unit_rows(np.array([1.05 * QUERY + other, QUERY + manner]))
    index = index_of(wholes)
    assert abs(np.diff(index.scores(QUERY[None])[3:5, 0])) < 0.6
    assert index.search(QUERY).paintings[3:5].tolist() == [5, 4]


def test_a_score_depends_on_no_other_painting():
    wholes = directions(0, 1500)
    assert index_of(wholes[-3:]).scores(USUAL[:5]) == pytest.approx(index_of(wholes).scores(USUAL[:5])[-3:], abs=1e-4)


def test_a_small_thing_is_found_in_its_quarter():
    wholes = directions(0, 50)
    quarters = wholes[:, None].repeat(QUARTERS, 1)
    quarters[7, 2] = QUERY
    assert index_of(wholes, quarters).search(QUERY).paintings[0] == 8


def test_many_are_found_if_many_show_it_and_never_all():
    wholes = directions(0, 3 * MOST_SCORED)
    wholes[:600] = unit_rows(wholes[:600] + QUERY)
    scored = index_of(wholes).search(QUERY)
    assert set(range(1, 601)) <= set(scored.paintings[scored.found]) and scored.found.sum() < 1200
    assert (scored.scores[scored.found] >= LIKELY).all()
    assert index_of(unit_rows(wholes[:100] + QUERY)).search(QUERY).found.sum() < 50


@pytest.mark.parametrize(("strength", "most"), [(0.17, FIRST_FEW), (0.05, 0)])
def test_a_faint_likeness_finds_few_or_none(strength, most):
    wholes = directions(0, 500)
    wholes -= np.outer(wholes @ QUERY, QUERY)
    wholes[:100] += strength * QUERY
    assert index_of(unit_rows(wholes)).search(QUERY).found.sum() == most


def test_a_search_keeps_to_the_paintings_that_it_is_given():
    index = index_of(directions(0, 20))
    assert set(index.search(QUERY, np.array([3, 5, 99])).paintings) == {3, 5}
    assert len(index.search(QUERY, np.array([], int)).paintings) == 0


def test_the_empty_text_is_the_emptiest():
    index = index_of(directions(0, 2))
    assert index.emptiness(EMPTY) == pytest.approx(1) and abs(index.emptiness(QUERY)) < 0.3


def test_the_nearest_phrase_shares_a_meaning_and_not_a_language():
    horse, dog, french, german = directions(0, 4)
    glossary = Glossary(np.zeros((), glossary_layout(2, 2, WIDTH)))
    glossary.fill(["chien", "horse"], np.array([dog + 2 * french, horse]), np.array([french + german, german]))
    nearest = glossary.nearest(horse + 2 * french)
    assert (nearest.phrase, nearest.cosine) == ("horse", pytest.approx(1, abs=1e-4))


def test_a_pulled_text_turns_and_stays_as_far_from_the_usual():
    index, (towards,) = index_of(directions(0, 2)), directions(1, 1)
    before, after = np.array([QUERY, index.pulled(QUERY, towards)]) - USUAL.mean(axis=0)
    assert after @ towards > before @ towards + 0.2
    assert np.linalg.norm(after) == pytest.approx(np.linalg.norm(before), abs=1e-4)
