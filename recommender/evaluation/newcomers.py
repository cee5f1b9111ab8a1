"""The newcomer paper's experiment: which paintings should a new visitor be asked to rate?"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content import Content
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.taste import Predictor
from recommender.engine.training.informed import next_informed
from recommender.engine.training.selectors import training_sequence
from recommender.evaluation.measures import estimate, per_visitor
from recommender.evaluation.results import Experiment, Progress, Table, TooLittleData, ignore_progress
from recommender.evaluation.splits import FOLDS, Newcomer, newcomer_folds

TITLE = "Newcomers"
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
) -> Experiment:
    """`keep` makes the museum young: everyone but the newcomers keeps only that many ratings."""
    given, visitors = _choose_visitors(ratings, seed)
    repeats = repeats or min(max(BUDGET // len(ratings), 1), REPEATS)
    tested: list[int] = []
    errors: dict[tuple[str, str], list[list[float]]] = defaultdict(list)
    for fold, (known, newcomers) in enumerate(newcomer_folds(ratings, visitors, repeats, keep, seed)):
        progress(fold, repeats * FOLDS)
        tested += [newcomer.visitor for newcomer in newcomers]
        sequences = {
            label: [training_sequence(name, known, decorrelate, count, seed) for count in given]
            for label, (name, decorrelate) in SEQUENCES.items()
        }
        for name in predictors:
            predictor = fit(name, known, content)
            for newcomer in newcomers:
                for label, questions in _questions(predictor, newcomer, sequences, given).items():
                    errors[name, label].append([_error(predictor, newcomer, asked) for asked in questions])
    means = {key: [per_visitor(tested, column) for column in np.array(rows).T] for key, rows in errors.items()}
    note = (
        f"{len(ratings):,} ratings. Each of {len(visitors)} visitors came as a newcomer, answered from two thirds of "
        f"their paintings and was tested on the rest. The others kept {keep or 'all'} of their ratings. "
        f"Repeats: {repeats}. "
        "Columns count the ratings given; ± is the 95% interval over visitors."
    )
    tables = [table for name in predictors for table in _tables(name, given, {row: means[name, row] for row in ROWS})]
    return {"title": TITLE, "note": note, "tables": tables}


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


def _questions(
    predictor: Predictor, newcomer: Newcomer, sequences: dict[str, list[Ints]], given: list[int]
) -> dict[str, list[Ints]]:
    """For each selector and each number of ratings, places in `newcomer.askable`."""
    informed = ask_informed(predictor, newcomer, given[-1])
    questions = {"informed": [informed[:count] for count in given]}
    questions["random"] = [np.arange(count) for count in given]
    for label, batches in sequences.items():
        questions[label] = [_follow(batch, newcomer)[:count] for batch, count in zip(batches, given, strict=True)]
    return questions


def _follow(sequence: Ints, newcomer: Newcomer) -> Ints:
    """The newcomer skips what they cannot answer, and goes on at random where the sequence ends."""
    _, turns, places = np.intersect1d(sequence, newcomer.askable, assume_unique=True, return_indices=True)
    return np.concatenate([places[np.argsort(turns)], np.delete(np.arange(len(newcomer.askable)), places)])


def _error(predictor: Predictor, newcomer: Newcomer, places: Ints) -> float:
    predicted = predictor.taste(newcomer.askable[places], newcomer.answers[places]).predicted
    return float(abs(predicted[newcomer.tested] - newcomer.truth).mean())


def _tables(name: str, given: list[int], errors: dict[str, list[Floats]]) -> list[Table]:
    def gains(row: str) -> list[Floats]:
        pairs = zip(errors[row], errors["random"], strict=True)
        return [100 * (random - own) / max(random.mean(), 1e-9) for own, random in pairs]

    def table(title: str, samples: dict[str, list[Floats]], digits: int) -> Table:
        return {
            "title": f"{name}: {title}",
            "heading": "Selector",
            "columns": [str(count) for count in given],
            "rows": [{"label": row, "cells": [estimate(s, digits) for s in cells]} for row, cells in samples.items()],
        }

    return [
        table("MAE on the scale of 1 to 5", errors, 3),
        table("% by which MAE falls below random's", {row: gains(row) for row in ROWS[1:]}, 1),
    ]
