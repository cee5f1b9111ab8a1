"""Fold-in and refit beside LensKit, in a process of their own."""

import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.generated import SIZES, generate
from benchmarks.report import Row, print_rows
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.taste import Predictor

GIVEN, VISITORS, ROUNDS = 20, 100, 7


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def newcomers(ratings: Ratings) -> list[Ratings]:
    """Twenty ratings each, of paintings as popular as those that visitors rate."""
    rng = np.random.default_rng(0)
    active = rng.permutation(np.flatnonzero(ratings.per_visitor() >= GIVEN))[:VISITORS]
    theirs = ratings.of_visitors(active).at_most(GIVEN, rng)
    return [theirs.select(rows) for rows in theirs.rows_by_visitor()]


def median_ms(answer: Callable[..., object], questions: list) -> float:
    return 1000 * statistics.median(seconds(partial(answer, question)) for question in questions)


def rank(predictor: Predictor, own: Ratings) -> np.ndarray:
    return np.argsort(-predictor.taste(own.painting, own.value).predicted)


def beside_lenskit(size: str) -> Iterator[Row]:
    """LensKit gets its inputs ready made, and is called directly, without its pipeline."""
    from lenskit.als import BiasedMFScorer
    from lenskit.data import ItemList, RecQuery
    from lenskit.knn import ItemKNNScorer, UserKNNScorer

    from benchmarks.accuracy_peers import lenskit_data

    ratings, content = generate(*SIZES[size])
    predictor, visitors, data = fit("hybrid", ratings, content), newcomers(ratings), lenskit_data(ratings)
    scorers = {"ALS": BiasedMFScorer(), "UserKNN": UserKNNScorer(), "ItemKNN": ItemKNNScorer()}
    everything = ItemList.from_vocabulary(data.items)
    queries = [RecQuery(history_items=ItemList(own.painting, rating=own.value)) for own in visitors]
    for scorer in scorers.values():
        scorer.train(data)

    def rank_theirs(name: str, query: RecQuery) -> np.ndarray:
        return np.argsort(-scorers[name](query, everything).scores())

    # Turns alternate and each side keeps its best, so that a busy moment counts against neither.
    ours, theirs = np.inf, dict.fromkeys(scorers, np.inf)
    for _ in range(ROUNDS):
        ours = min(ours, median_ms(partial(rank, predictor), visitors))
        theirs = {name: min(best, median_ms(partial(rank_theirs, name), queries)) for name, best in theirs.items()}
    fastest = min(theirs, key=theirs.get)
    yield Row(f"Fold in 20 ratings and rank, {size}", ours, theirs[fastest], "ms", f"LensKit {fastest}", 2)
    if size == "medium":
        yield Row("Fold in 20 ratings and rank, medium", ours, theirs["UserKNN"], "ms", "LensKit UserKNN", 10)
        # A copy of the content, so that nothing worked out for the last fit is reused.
        refit = min(seconds(lambda: fit("hybrid", ratings, replace(content), predictor)) for _ in range(3))
        als = min(seconds(lambda: BiasedMFScorer().train(data)) for _ in range(3))
        yield Row("Refit, medium", refit, als, "s", "LensKit ALS", 2)


def large() -> Iterator[Row]:
    ratings, content = generate(*SIZES["large"])
    began = time.perf_counter()
    predictor = fit("hybrid", ratings, content)
    yield Row("Refit with tuning, large", time.perf_counter() - began, 120, "s", "limit", 1)
    refit = seconds(lambda: fit("hybrid", ratings, replace(content), predictor))
    yield Row("Refit, large", refit, 120, "s", "limit", 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    yield Row("Peak memory of those refits", peak, 2048, "MB", "limit", 1)


def rows(sizes: list[str]) -> Iterator[Row]:
    # Large goes first, so that its peak memory is its own.
    for size in sorted(sizes):
        yield from large() if size == "large" else beside_lenskit(size)


if __name__ == "__main__":
    print_rows(rows(sys.argv[1:]))
