"""The newcomer paper's experiment: which paintings should a new visitor be asked to rate?"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content import Content
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.taste import Predictor
from recommender.engine.training.informed import next_informed
from recommender.engine.training.selectors import training_sequence
from recommender.evaluation.measures import compare, estimate, per_visitor
from recommender.evaluation.parallel import in_parallel
from recommender.evaluation.results import Experiment, Progress, Table, TooLittleData, ignore_progress
from recommender.evaluation.splits import FOLDS, Newcomer, newcomer_folds

TITLE = "Newcomers"
GAIN = "% by which MAE falls below random's"
# How many ratings a newcomer gives before each test.
GIVEN = (2, 5, 8, 12, 20, 40)
# The paper's selectors by label, with whether each is decorrelated.
SEQUENCES = {
    "variance": ("variance", False),
    "variance, decorrelated": ("variance", True),
    "entropy": ("entropy", False),
    "entropy, decorrelated": ("entropy", True),
}
ROWS = ("random", *SEQUENCES, "informed")
# A newcomer needs twice as many ratings as they are asked for, to leave a choice and a test.
FEWEST_GIVEN, FEWEST_VISITORS, WANTED_VISITORS, MOST_VISITORS = 5, 10, 30, 300
# Repeats are cut down so that all of them together hold no more ratings than the budget.
REPEATS, BUDGET = 3, 300_000


def evaluate_newcomers(
    ratings: Ratings,
    content: Content,
    repeats: int | None = None,
    seed: int = 0,
    progress: Progress = ignore_progress,
    *,
    keep: int | None = None,
    predictors: Sequence[str] = ("pearson", "hybrid"),
    workers: int = 1,
) -> Experiment:
    """`keep` makes the museum young: everyone but the newcomers keeps only that many ratings."""
    given, visitors = _choose_visitors(ratings, seed)
    repeats = repeats or min(max(BUDGET // len(ratings), 1), REPEATS)
    progress(0, repeats * FOLDS)
    folds = newcomer_folds(ratings, visitors, repeats, keep, seed)
    tested: list[int] = []
    errors = []
    for came, fold_errors in in_parallel(partial(_trial, content, predictors, given, seed), folds, workers):
        tested += came
        errors.append(fold_errors)
        progress(len(errors), repeats * FOLDS)
    # Each visitor's mean over the repeats, by predictor, selector and number of ratings given.
    means = np.apply_along_axis(partial(per_visitor, tested), -1, np.concatenate(errors, axis=-1))
    by_predictor = {name: dict(zip(ROWS, own, strict=True)) for name, own in zip(predictors, means, strict=True)}
    note = (
        f"{len(ratings):,} ratings. Each of {len(visitors)} visitors came as a newcomer, answered from two thirds of "
        f"their paintings and was tested on the rest. The others kept {keep or 'all'} of their ratings. "
        f"Repeats: {repeats}. "
        "Columns count the ratings given; ± is the 95% interval over visitors."
    )
    tables = [table for name, own in by_predictor.items() for table in _tables(name, given, own)]
    selectors = {
        name: {str(count): compare({row: own[row][place] for row in ROWS}) for place, count in enumerate(given)}
        for name, own in by_predictor.items()
    }
    return {"title": TITLE, "note": note, "tables": tables, "selectors": selectors}


def selector_label(name: str, decorrelate: bool) -> str:
    """The row for these settings."""
    return next((label for label, settings in SEQUENCES.items() if settings == (name, decorrelate)), name)


def ask_informed(predictor: Predictor, newcomer: Newcomer, count: int) -> Ints:
    """Train the newcomer as the site would. Returns places in `newcomer.askable`."""
    available = np.zeros(len(predictor.prior.expected), bool)
    available[newcomer.askable] = True
    places: list[int] = []
    for _ in range(count):
        asked, answers = newcomer.askable[places], newcomer.answers[places]
        painting = next_informed(predictor, asked, answers, available, newcomer.visitor)
        places += np.flatnonzero(newcomer.askable == painting).tolist()
    return np.array(places)


def _choose_visitors(ratings: Ratings, seed: int) -> tuple[list[int], Ints]:
    """The numbers of ratings that enough visitors can give, and the visitors who can give them all."""
    counts = ratings.per_visitor()
    enough = np.sort(counts[counts >= 2 * FEWEST_GIVEN])[-WANTED_VISITORS:]
    if len(enough) < FEWEST_VISITORS:
        raise TooLittleData(
            f"it needs {FEWEST_VISITORS} visitors with at least {2 * FEWEST_GIVEN} ratings each, and has {len(enough)}"
        )
    given = [count for count in GIVEN if 2 * count <= enough.min()]
    return given, np.random.default_rng(seed).permutation(np.flatnonzero(counts >= 2 * given[-1]))[:MOST_VISITORS]


def _trial(
    content: Content, names: Sequence[str], given: list[int], seed: int, fold: tuple[Ratings, list[Newcomer]]
) -> tuple[list[int], Floats]:
    """The result is who came, and their errors by predictor, selector, number of ratings given and newcomer."""
    known, newcomers = fold
    # Each fold is tuned afresh. A tuning that has seen the newcomers lowers their MAE by up to 0.007.
    predictors = {name: fit(name, known, content) for name in names}
    sequences = {
        label: [training_sequence(name, known, decorrelate, count, seed) for count in given]
        for label, (name, decorrelate) in SEQUENCES.items()
    }
    errors = np.empty((len(names), len(ROWS), len(given), len(newcomers)))
    for place, newcomer in enumerate(newcomers):
        # For each selector and each number of ratings, places in `newcomer.askable`.
        orders = {label: _follow(batches, newcomer, len(content)) for label, batches in sequences.items()}
        orders["random"] = [np.arange(given[-1])] * len(given)
        for own, predictor in zip(errors, predictors.values(), strict=True):
            orders["informed"] = [ask_informed(predictor, newcomer, given[-1])] * len(given)
            own[..., place] = [
                [_error(predictor, newcomer, order[:count]) for order, count in zip(orders[row], given, strict=True)]
                for row in ROWS
            ]
    return [newcomer.visitor for newcomer in newcomers], errors


def _follow(sequences: list[Ints], newcomer: Newcomer, paintings: int) -> list[Ints]:
    """The newcomer skips what they cannot answer, and goes on at random where a sequence ends."""
    turns = np.full((len(sequences), paintings), paintings)
    np.put_along_axis(turns, np.array(sequences), np.arange(len(sequences[0])), axis=1)
    return list(turns[:, newcomer.askable].argsort(kind="stable"))


def _error(predictor: Predictor, newcomer: Newcomer, places: Ints) -> float:
    predicted = predictor.taste(newcomer.askable[places], newcomer.answers[places]).predicted
    return float(abs(predicted[newcomer.tested] - newcomer.truth).mean())


def _tables(name: str, given: list[int], errors: Mapping[str, Floats]) -> list[Table]:
    def gains(row: str) -> list[Floats]:
        pairs = zip(errors[row], errors["random"], strict=True)
        return [100 * (random - own) / max(random.mean(), 1e-9) for own, random in pairs]

    def table(title: str, samples: Mapping[str, Iterable[Floats]], digits: int) -> Table:
        return {
            "title": f"{name}: {title}",
            "heading": "Selector",
            "columns": [str(count) for count in given],
            "rows": [{"label": row, "cells": [estimate(s, digits) for s in cells]} for row, cells in samples.items()],
        }

    return [
        table("MAE on the scale of 1 to 5", errors, 3),
        table(GAIN, {row: gains(row) for row in ROWS[1:]}, 1),
    ]
