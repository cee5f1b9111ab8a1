"""The corridor paper's experiment: how much of what they like do visitors meet before they leave?"""

from collections import defaultdict

import numpy as np

from recommender.engine.arrays import Floats, Ints, highest
from recommender.engine.content import Content
from recommender.engine.lobby import popular_weights
from recommender.engine.pictures.palette import colour_clusters
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.evaluation.measures import estimate, per_visitor, score_and_count
from recommender.evaluation.results import Experiment, Progress, Table, TooLittleData, ignore_progress
from recommender.evaluation.splits import held_out

TITLE = "Corridors"
CORRIDORS = 10
# In the order that the site shows, which adds the offsets of `Variety` to the predictions.
WITH_OFFSETS = "hybrid, as hung"
COLUMNS = ("random", "base", "pearson", "hybrid", WITH_OFFSETS)
# The paper hid 80 ratings of each of the 16 visitors who had over 100, and did so 50 times.
THRESHOLD, HIDDEN_SHARE, WANTED_VISITORS, REPEATS = 100, 0.8, 16, 50
LOWEST_THRESHOLD, FEWEST_VISITORS, MOST_VISITORS = 10, 5, 300
# Repeats are cut down so that no more ratings than this are fitted in all.
BUDGET = 2_000_000

# By weighting, categories and column: each tested visitor's score and count, repeat after repeat.
Walks = dict[tuple[str, str, str], list[Floats]]


def evaluate_corridors(
    ratings: Ratings, content: Content, repeats: int | None = None, seed: int = 0, progress: Progress = ignore_progress
) -> Experiment:
    rng = np.random.default_rng(seed)
    threshold, visitors = _choose_visitors(ratings, rng)
    hide = int(threshold * HIDDEN_SHARE)
    repeats = repeats or min(max(BUDGET // len(ratings), 1), REPEATS)
    meaningful = meaningful_categories(content, seed)
    walks: Walks = defaultdict(list)
    for repeat in range(repeats):
        progress(repeat, repeats)
        categories = {"random": rng.permutation(len(content)) % CORRIDORS} | meaningful
        known, hidden = held_out(ratings, visitors, hide, rng)
        rows = known.rows_by_visitor()
        predictors = {name: fit(name, known, content) for name in COLUMNS if name != WITH_OFFSETS}
        for visitor, tested in zip(visitors.tolist(), hidden, strict=True):
            own = known.select(rows[visitor])
            tastes = {name: model.taste(own.painting, own.value, visitor) for name, model in predictors.items()}
            keys = {name: taste.predicted for name, taste in tastes.items()}
            keys[WITH_OFFSETS] = tastes["hybrid"].sort_keys(int(rng.integers(2**31)))
            _walk_all(walks, keys, categories, own, tested)
    visitor_of_walk = np.tile(visitors, repeats)
    if len(per_visitor(visitor_of_walk, np.array(walks["uniform", "random", "base"])[:, 0])) < FEWEST_VISITORS:
        raise TooLittleData(f"it needs {FEWEST_VISITORS} visitors who rated some paintings neutral or better")
    note = (
        f"{len(ratings):,} ratings. Each of {len(visitors)} visitors with over {threshold} ratings hid {hide} of them. "
        f"Repeats: {repeats}. Higher is better; ± is the 95% interval over visitors."
    )
    tables = [
        _table(walks, visitor_of_walk, ["random", *meaningful], measure, weighting)
        for measure in ("score", "count")
        for weighting in ("uniform", "popular")
    ]
    return {"title": TITLE, "note": note, "tables": tables}


def meaningful_categories(content: Content, seed: int = 0) -> dict[str, Ints]:
    """Up to ten corridors by colour and by style, where most paintings have one. The rest share the last."""
    categories: dict[str, Ints] = {}
    coloured = content.colour.any(axis=1)
    if coloured.mean() > 0.5:
        categories["colour"] = np.full(len(content), CORRIDORS - 1)
        count = CORRIDORS if coloured.all() else CORRIDORS - 1
        categories["colour"][coloured] = colour_clusters(content.colour[coloured], count, seed)[0]
    styles, sizes = np.unique(content.style[content.style >= 0], return_counts=True)
    if len(styles) > 1 and sizes.sum() > len(content) / 2:
        categories["style"] = np.full(len(content), CORRIDORS - 1)
        for corridor, style in enumerate(styles[highest(sizes, CORRIDORS - 1)]):
            categories["style"][content.style == style] = corridor
    return categories


def _choose_visitors(ratings: Ratings, rng: np.random.Generator) -> tuple[int, Ints]:
    """The paper's threshold, lowered until as many visitors pass it as passed in the paper."""
    counts = ratings.per_visitor()
    enough = np.sort(counts[counts > LOWEST_THRESHOLD])[-WANTED_VISITORS:]
    if len(enough) < FEWEST_VISITORS:
        raise TooLittleData(
            f"it needs {FEWEST_VISITORS} visitors with over {LOWEST_THRESHOLD} ratings each, and has {len(enough)}"
        )
    threshold = min(THRESHOLD, int(enough.min()) - 1)
    return threshold, rng.permutation(np.flatnonzero(counts > threshold))[:MOST_VISITORS]


def _walk_all(
    walks: Walks, keys: dict[str, Floats], categories: dict[str, Ints], own: Ratings, tested: Ratings
) -> None:
    for kind, corridor in categories.items():
        sums, counts = (np.bincount(corridor[own.painting], terms, CORRIDORS) for terms in (own.value, None))
        for weighting, weights in ("uniform", None), ("popular", popular_weights(sums, counts, own.mean())):
            for column, key in keys.items():
                walked = score_and_count(key[tested.painting], tested.value, corridor[tested.painting], weights)
                walks[weighting, kind, column].append(walked)


def _table(walks: Walks, visitor_of_walk: Ints, kinds: list[str], measure: str, weighting: str) -> Table:
    def samples(kind: str, column: str) -> Floats:
        return per_visitor(visitor_of_walk, np.array(walks[weighting, kind, column])[:, int(measure == "count")])

    return {
        "title": f"{measure.capitalize()}, {weighting} weights",
        "heading": "Categories",
        "columns": list(COLUMNS),
        "rows": [{"label": kind, "cells": [estimate(samples(kind, column)) for column in COLUMNS]} for kind in kinds],
    }
