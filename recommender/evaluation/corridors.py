"""The corridor paper's experiment: how much of what they like do visitors meet before they leave?"""

from dataclasses import fields
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints, highest
from recommender.engine.classic import Base, Deviations, Pearson, Random
from recommender.engine.content import Content
from recommender.engine.lobby import popular_weights
from recommender.engine.pictures.palette import colour_clusters
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.taste import Predictor
from recommender.evaluation.measures import compare, estimate, per_visitor, score_and_count
from recommender.evaluation.parallel import in_parallel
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
# Visitors are predicted from each other, so two who agree by chance both gain. That can double a difference's variance.
DEPENDENCE = 2**0.5
WEIGHTINGS, MEASURES = ("uniform", "popular"), ("score", "count")


class Split(NamedTuple):
    """One repeat. `hidden` and `seeds`, which are for the offsets, follow the tested visitors."""

    random_corridors: Ints
    known: Ratings
    hidden: list[Ratings]
    seeds: list[int]


def evaluate_corridors(
    ratings: Ratings,
    content: Content,
    repeats: int | None = None,
    seed: int = 0,
    progress: Progress = ignore_progress,
    *,
    workers: int = 1,
) -> Experiment:
    rng = np.random.default_rng(seed)
    threshold, visitors = _choose_visitors(ratings, rng)
    hide = int(threshold * HIDDEN_SHARE)
    repeats = repeats or min(max(BUDGET // len(ratings), 1), REPEATS)
    progress(0, repeats)
    meaningful = meaningful_categories(content, seed)
    splits = (_split(ratings, visitors, hide, rng) for _ in range(repeats))
    # As on the site, one tuning lasts while the museum keeps its size. One for each repeat trebles the time.
    first = next(splits)
    tuned = fit("hybrid", first.known, content)
    trial = partial(_trial, content, visitors, list(meaningful.values()), tuned)
    walked = []
    for result in in_parallel(trial, chain([first], splits), workers):
        walked.append(result)
        progress(len(walked), repeats)
    # Each visitor's mean over the repeats, by categories, weighting, column and measure.
    means = np.apply_along_axis(partial(per_visitor, np.tile(visitors, repeats)), -1, np.concatenate(walked, axis=-1))
    if means.shape[-1] < FEWEST_VISITORS:
        raise TooLittleData(f"it needs {FEWEST_VISITORS} visitors who rated some paintings neutral or better")
    note = (
        f"{len(ratings):,} ratings. Each of {len(visitors)} visitors with over {threshold} ratings hid {hide} of them. "
        f"Repeats: {repeats}. Higher is better; ± is the 95% interval over visitors."
    )
    tables = [
        _table(f"{measure.capitalize()}, {weighting} weights", ["random", *meaningful], means[:, w, :, m])
        for m, measure in enumerate(MEASURES)
        for w, weighting in enumerate(WEIGHTINGS)
    ]
    # One measure decides: the score under uniform weights, over all categories, in the order that the site shows.
    scores = dict(zip(COLUMNS, means[:, 0, :, 0].mean(axis=0), strict=True))
    scores["hybrid"] = scores.pop(WITH_OFFSETS)
    return {"title": TITLE, "note": note, "tables": tables, "predictors": compare(scores, DEPENDENCE)}


def fit_all(ratings: Ratings, content: Content, tuned: Predictor | None = None) -> dict[str, Predictor]:
    """The papers' predictors read only the paintings' means from their prior, so `hybrid`'s serves them all."""
    hybrid = fit("hybrid", ratings, content, tuned)
    shared = {field.name: getattr(hybrid, field.name) for field in fields(Predictor)}
    pearson = Pearson(**shared, deviations=Deviations.fit(ratings))
    return {"random": Random(**shared), "base": Base(**shared), "pearson": pearson, "hybrid": hybrid}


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


def _split(ratings: Ratings, visitors: Ints, hide: int, rng: np.random.Generator) -> Split:
    corridors = rng.permutation(ratings.paintings) % CORRIDORS
    return Split(corridors, *held_out(ratings, visitors, hide, rng), rng.integers(2**31, size=len(visitors)).tolist())


def _trial(content: Content, visitors: Ints, meaningful: list[Ints], tuned: Predictor, split: Split) -> Floats:
    """The result's axes are categories, weighting, column, measure and visitor."""
    predictors, own = fit_all(split.known, content, tuned), split.known.of_visitors(visitors)
    tested = np.array([hidden.painting for hidden in split.hidden])
    truth = np.array([hidden.value for hidden in split.hidden])
    keys = np.empty((len(COLUMNS), *tested.shape))
    for place, rows in enumerate(own.rows_by_visitor()):
        given = own.painting[rows], own.value[rows], int(visitors[place])
        tastes = {name: predictor.taste(*given) for name, predictor in predictors.items()}
        orders = {name: taste.predicted for name, taste in tastes.items()}
        orders[WITH_OFFSETS] = tastes["hybrid"].sort_keys(split.seeds[place])
        keys[:, place] = [orders[column][tested[place]] for column in COLUMNS]
    walks = [
        score_and_count(keys, truth, corridor[tested], _weights(own, corridor)[:, None])
        for corridor in (split.random_corridors, *meaningful)
    ]
    return np.array(walks).swapaxes(-1, -2)


def _weights(own: Ratings, corridor: Ints) -> Floats:
    """By weighting, visitor and corridor."""
    above_mean = own.value - (own.per_visitor(own.value) / own.per_visitor())[own.visitor]
    cells = own.visitor * CORRIDORS + corridor[own.painting]
    sums, counts = (np.bincount(cells, terms, own.visitors * CORRIDORS) for terms in (above_mean, None))
    popular = popular_weights(sums, counts, mean=0).reshape(-1, CORRIDORS)
    return np.array([np.ones_like(popular), popular])


def _table(title: str, kinds: list[str], means: Floats) -> Table:
    rows = zip(kinds, means, strict=True)
    return {
        "title": title,
        "heading": "Categories",
        "columns": list(COLUMNS),
        "rows": [{"label": kind, "cells": [estimate(samples) for samples in cells]} for kind, cells in rows],
    }
