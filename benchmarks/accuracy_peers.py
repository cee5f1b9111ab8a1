"""Surprise and LensKit, with their defaults and tuned, behind one call."""

import logging
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import structlog
import surprise
from lenskit.als import BiasedMFScorer
from lenskit.basic import BiasScorer
from lenskit.data import Dataset, ItemList, RecQuery, from_interactions_df
from lenskit.knn import ItemKNNScorer, UserKNNScorer
from lenskit.training import TrainingOptions

from recommender.engine.ratings import Ratings

structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))
warnings.filterwarnings("ignore", module="lenskit|torch")

# A peer learns from the ratings, then predicts some paintings for each of some visitors in them.
Questions = list[tuple[int, np.ndarray]]
Peer = Callable[[Ratings, Questions], list[np.ndarray]]


def frame(ratings: Ratings) -> pd.DataFrame:
    return pd.DataFrame({"user_id": ratings.visitor, "item_id": ratings.painting, "rating": ratings.value})


def lenskit_data(ratings: Ratings) -> Dataset:
    return from_interactions_df(frame(ratings))


def run_surprise(algorithm: type, options: dict, ratings: Ratings, questions: Questions) -> list[np.ndarray]:
    data = surprise.Dataset.load_from_df(frame(ratings), surprise.Reader(rating_scale=(1, 5)))
    model = algorithm(verbose=False, **options).fit(data.build_full_trainset())
    return [
        np.array([model.predict(visitor, painting, clip=False).est for painting in paintings.tolist()])
        for visitor, paintings in questions
    ]


def run_lenskit(scorer: type, options: dict, ratings: Ratings, questions: Questions) -> list[np.ndarray]:
    """Falls back on the bias model, as LensKit's own prediction pipeline does."""
    data, model, fallback = lenskit_data(ratings), scorer(**options), BiasScorer(damping=5)
    for component in (model, fallback):
        component.train(data, TrainingOptions(rng=0))
    answers = []
    for visitor, paintings in questions:
        query, items = RecQuery(user_id=visitor, history_items=data.user_row(visitor)), ItemList(paintings)
        scores = model(query, items).scores()
        answers.append(np.where(np.isnan(scores), fallback(query, items).scores(), scores))
    return answers


def _surprise(algorithm: type, **options: object) -> Peer:
    return partial(run_surprise, algorithm, options)


def _lenskit(scorer: type, **options: object) -> Peer:
    return partial(run_lenskit, scorer, options)


_BIASES = {"reg_u": 2, "reg_i": 5}
PEERS: dict[str, Peer] = {
    "Surprise BaselineOnly": _surprise(surprise.BaselineOnly),
    "Surprise BaselineOnly, tuned": _surprise(surprise.BaselineOnly, bsl_options=_BIASES),
    "Surprise SVD": _surprise(surprise.SVD, random_state=0),
    "Surprise SVD, 20 factors": _surprise(surprise.SVD, n_factors=20, n_epochs=30, reg_all=0.05, random_state=0),
    "Surprise SVD, long": _surprise(surprise.SVD, n_epochs=50, lr_all=0.01, reg_all=0.1, random_state=0),
    "Surprise KNNBaseline": _surprise(surprise.KNNBaseline),
    **{
        f"Surprise KNNBaseline, {side} Pearson": _surprise(
            surprise.KNNBaseline,
            min_k=3,
            bsl_options=_BIASES,
            sim_options={"name": "pearson_baseline", "user_based": side == "user"},
        )
        for side in ("user", "item")
    },
    "LensKit Bias": _lenskit(BiasScorer, damping=5),
    "LensKit UserKNN": _lenskit(UserKNNScorer),
    "LensKit UserKNN, 50 neighbours": _lenskit(UserKNNScorer, max_nbrs=50, min_nbrs=3),
    "LensKit ItemKNN": _lenskit(ItemKNNScorer),
    "LensKit ALS": _lenskit(BiasedMFScorer),
    **{
        f"LensKit ALS, regularisation {strength}": _lenskit(
            BiasedMFScorer, embedding_size=32, regularization=strength, damping=2
        )
        for strength in (0.15, 0.3)
    },
}
# Its time grows with the square of a visitor's ratings, so it runs only where there are few fits.
SLOW_PEERS: dict[str, Peer] = {
    "Surprise SVD++": _surprise(surprise.SVDpp, cache_ratings=True, random_state=0),
    "Surprise SVD++, tuned": _surprise(
        surprise.SVDpp, n_epochs=40, lr_all=0.01, reg_all=0.1, cache_ratings=True, random_state=0
    ),
}
