"""The papers' experiments, run on the code that the site runs."""

from functools import partial

from recommender.engine.arrays import highest
from recommender.engine.content import Content
from recommender.engine.ratings import Ratings
from recommender.evaluation import corridors, newcomers
from recommender.evaluation.parallel import one_thread
from recommender.evaluation.results import Experiment, Progress, TooLittleData, ignore_progress
from recommender.evaluation.splits import sampled

# The dashboard's run is kept to a minute or two.
MOST_PAINTINGS, MOST_RATINGS = 2500, 100_000
_EXPERIMENTS = {
    "corridors": (corridors.TITLE, partial(corridors.evaluate_corridors, repeats=5)),
    "newcomers": (newcomers.TITLE, partial(newcomers.evaluate_newcomers, repeats=1)),
}


def evaluate_museum(ratings: Ratings, content: Content, progress: Progress = ignore_progress) -> dict[str, Experiment]:
    """Both experiments on a museum's ratings, or on part of them if it is large. It leaves other cores to visitors."""
    if len(content) > MOST_PAINTINGS:
        most_rated = highest(ratings.per_painting(), MOST_PAINTINGS)
        ratings, content = ratings.of_paintings(most_rated), content.select(most_rated)
    ratings = sampled(ratings, MOST_RATINGS, seed=0)
    results: dict[str, Experiment] = {}

    def overall(done: int, total: int) -> None:
        progress(len(results) * total + done, len(_EXPERIMENTS) * total)

    for name, (title, run) in _EXPERIMENTS.items():
        try:
            with one_thread():
                results[name] = run(ratings, content, progress=overall)
        except TooLittleData as error:
            results[name] = {"title": title, "message": str(error)}
    return results
