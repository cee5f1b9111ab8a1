from dataclasses import replace

import numpy as np
import pytest

from benchmarks.generated import generate
from recommender.engine.content import Content
from recommender.engine.hybrid.gaussians import Gaussians, SparseRatings, symmetric
from recommender.engine.hybrid.neighbours import Neighbours
from recommender.engine.hybrid.prior import Prior
from recommender.engine.hybrid.shares import STARTING_SHARES, widen_ends
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from tests.engine.museums import random_museum, ratings_of, schools, two_camps


@pytest.mark.parametrize("count", [0, 5, 180], ids=["no ratings", "fewer than the rank", "more than the rank"])
def test_the_prior_agrees_with_a_dense_gaussian_process(count):
    ratings, content = random_museum(200, 30, seed=0)
    prior, rated, values = Prior.fit(ratings, content), np.arange(count), np.arange(count) % 5 + 1.0
    same_artist = (content.artist[:, None] == content.artist) & (content.artist >= 0)
    kernel = prior.loadings.astype(float) @ prior.loadings.T + prior.artist_variance * same_artist
    seen = kernel[:count, :count] + np.diag(prior.noise[rated])
    expected = prior.expected + kernel[:, rated] @ np.linalg.solve(seen, widen_ends(values) - prior.expected[rated])
    assert prior.predict(rated, prior.posterior(rated, values)) == pytest.approx(expected, abs=1e-3)
    left = np.eye(prior.loadings.shape[1]) - prior.loadings[rated].T @ np.linalg.solve(seen, prior.loadings[rated])
    assert prior.weight_covariance(rated) == pytest.approx(left, abs=1e-4)


def test_solving_agrees_with_lapack_for_each_row():
    rng = np.random.default_rng(0)
    roots, linear = rng.normal(size=(600, 6, 12)), rng.normal(size=(600, 6))
    gaussians, precision = Gaussians(np.zeros((600, 6))), roots @ roots.mT + np.eye(6)
    gaussians.solve((roots @ roots.mT)[:, *np.triu_indices(6)], linear, np.eye(6))
    assert gaussians.covariance == pytest.approx(np.linalg.inv(precision))
    assert gaussians.mean == pytest.approx(np.linalg.solve(precision, linear[:, :, None])[:, :, 0], abs=1e-6)


def test_the_squared_error_is_given_as_a_quadratic():
    ratings, rng = ratings_of([[1, 0, 4, 2], [0, 5, 3, 0]]), np.random.default_rng(0)
    paintings, own, weights = Gaussians(rng.normal(size=(4, 3))), rng.normal(size=3), rng.random(4, np.float32)
    quadratic, linear, constant = (part[0] for part in paintings.squared_error(SparseRatings.of(ratings), weights))
    values, weights = np.array([1, 0, 4, 2]), weights * [1, 0, 1, 1]
    errors = values - paintings.mean[:, 0] - own[0] - paintings.mean[:, 1:] @ own[1:]
    total = own @ symmetric(quadratic[None])[0] @ own - 2 * linear @ own + constant + weights @ values**2
    assert total == pytest.approx(weights @ errors**2, rel=1e-4)


def test_on_opening_day_pictures_alone_order_the_collection():
    school, content = schools()
    taste = fit("hybrid", Ratings.blank(90), content).taste([0, 1, 30, 31], [5, 5, 1, 1])
    assert (school[np.argsort(-taste.predicted)] == np.repeat([0, 2, 1], 30)).all()
    assert set(taste.reasons(range(90))) == {"none"}


@pytest.mark.parametrize("field", ["artist", "style", "genre", "year"])
def test_each_catalogue_field_personalises_on_its_own(field):
    codes = np.arange(30) % 3
    content = replace(Content.blank(30), **{field: (1500 + 150 * codes).astype("f4") if field == "year" else codes})
    predicted = fit("hybrid", Ratings.blank(30), content).taste([0, 1], [5, 1]).predicted
    assert predicted[3] > predicted[5] > predicted[4]


def test_a_painting_nobody_has_rated_takes_on_its_schools_appeal():
    school, content = schools()
    table = np.tile(np.array([5, 3, 1])[school] * (np.arange(90) % 2), (20, 1))
    predicted = fit("hybrid", ratings_of(table), content).taste([], []).predicted[::2]
    assert predicted[:15].min() > predicted[15:30].max()
    assert predicted[15:30].min() > predicted[30:].max()


def test_with_no_content_it_learns_tastes_from_the_ratings():
    predictor = fit("hybrid", two_camps(), Content.blank(40))
    predicted = predictor.taste([0, 1, 2], [5, 1, 4]).predicted
    assert predicted[::2].min() > 3.7
    assert predicted[1::2].max() < 2.3
    assert (predictor.similar(0, 10) % 2 == 0).all()


def test_on_long_tailed_ratings_it_beats_the_papers_predictors_by_far():
    ratings, _ = generate(300, 400, 25_000)
    known, tested = ratings.select(np.arange(20_000)), ratings.select(np.arange(20_000, 25_000))

    def error(name):
        predictor, own = fit(name, known, Content.blank(300)), map(known.select, known.rows_by_visitor())
        predicted = np.array([predictor.taste(r.painting, r.value, row).predicted for row, r in enumerate(own)])
        return np.mean((predicted[tested.visitor, tested.painting] - tested.value) ** 2) ** 0.5

    assert error("hybrid") < min(error("pearson") - 0.02, error("base") - 0.08)


def test_one_busy_rater_does_not_set_the_taste_of_everyone_after_them():
    school, content = schools(count=2)
    predictor = fit("hybrid", ratings_of([np.where(school, 1, 5)]), content)
    stranger, dissenter = predictor.taste([], []).predicted, predictor.taste([0, 1, 30, 31], [1, 1, 5, 5]).predicted
    assert 3 < stranger[:30].mean() < 4
    assert dissenter[30:].mean() > dissenter[:30].mean()


def test_tuning_finds_which_kernel_matters():
    rng = np.random.default_rng(0)
    style, genre = rng.integers(6, size=(2, 80))
    table = (3 + rng.normal(size=(80, 6))[:, genre] + 0.5 * rng.normal(size=(80, 80))).round().clip(1, 5)
    content = replace(Content.blank(80), style=style, genre=genre)
    shares = fit("hybrid", ratings_of(table).at_most(12, rng), content).tuning.shares
    assert shares["genre"] > 2 * STARTING_SHARES["genre"]
    assert shares["style"] < STARTING_SHARES["style"] / 2


def test_tuning_is_kept_until_the_museum_has_changed():
    _, content = schools(20, count=2)
    first = fit("hybrid", two_camps(60), Content.blank(40))
    assert fit("hybrid", two_camps(62), Content.blank(40), first).tuning is first.tuning
    assert fit("hybrid", two_camps(100), Content.blank(40), first).tuning is not first.tuning
    assert fit("hybrid", two_camps(60), content, first).tuning is not first.tuning
    assert fit("hybrid", two_camps(60), content, fit("base", two_camps(60), content)).tuning.neighbour_weight >= 0


def test_neighbours_are_weighted_by_shrunk_correlation_and_never_include_the_visitor():
    residuals = np.array([[1, -1, 0, 2], [2, -1, 1, -1], [-1, 1, -1, 3]], np.float32)
    pool = Neighbours(np.array([7, 8, 9]), np.arange(4), np.arange(4), residuals, np.abs(residuals))
    rated, own = np.arange(3), np.array([1, -1, 1], np.float32)
    first, second = 1 * 1 / 26, 4 / 18**0.5 * 2 / 27
    assert pool.adjustment(pool.nearest(rated, own, None))[3] == pytest.approx(
        (2 * first - second) / (2 + first + second)
    )
    assert pool.adjustment(pool.nearest(rated, own, exclude=8))[3] == pytest.approx(2 * first / (2 + first))


def test_every_reason_is_true():
    ratings, content = generate(150, 120, 5000)
    predictor = fit("hybrid", ratings, content)
    predictor = replace(predictor, tuning=replace(predictor.tuning, neighbour_weight=1.0))
    kinds, raters, means = set(), ratings.per_painting(), ratings.painting_means()
    for visitor, rows in enumerate(ratings.rows_by_visitor()):
        own = dict(zip(ratings.painting[rows].tolist(), ratings.value[rows], strict=True))
        taste = predictor.taste(list(own), list(own.values()), visitor)
        for painting, kind in enumerate(taste.reasons(range(150))):
            kinds.add(kind)
            match kind:
                case "popular":
                    assert means[painting] >= 3.5
                    assert raters[painting] >= 3
                case "neighbours":
                    nearest = predictor.neighbours.visitors[taste.nearest.rows[taste.nearest.weights > 0]]
                    theirs = ratings.value[np.isin(ratings.visitor, nearest) & (ratings.painting == painting)]
                    assert visitor not in nearest
                    assert theirs.mean() >= 4
    assert kinds == {"popular", "neighbours", "none"}


def test_a_visitor_who_loves_everything_still_has_an_order():
    _, content = schools()
    predicted = fit("hybrid", Ratings.blank(90), content).taste(range(60), [5] * 60).predicted
    assert len(set(predicted)) == 90
