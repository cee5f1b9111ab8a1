"""The papers' experiments, run on the code that the site runs."""

from functools import partial

from . import corridors, newcomers
from .results import Experiment, Progress, TooLittleData, unwatched
from .splits import sampled

# The dashboard's run is kept to a minute or two.
MOST_RATINGS = 100_000
_EXPERIMENTS = {
    "corridors": (corridors.TITLE, partial(corridors.evaluate_corridors, repeats=5)),
    "newcomers": (newcomers.TITLE, partial(newcomers.evaluate_newcomers, repeats=1)),
}


def evaluate_museum(progress: Progress = unwatched) -> dict[str, Experiment]:
    """Both experiments on this museum's ratings, or on a sample of its visitors if it is large."""
    from recommender.snapshot import take_snapshot

    snapshot = take_snapshot()
    ratings, content = sampled(snapshot.ratings, MOST_RATINGS, seed=0), snapshot.content
    results: dict[str, Experiment] = {}

    def overall(done: int, total: int) -> None:
        progress(len(results) * total + done, len(_EXPERIMENTS) * total)

    for name, (title, run) in _EXPERIMENTS.items():
        try:
            results[name] = run(ratings, content, progress=overall)
        except TooLittleData as lack:
            results[name] = {"title": title, "message": str(lack)}
    return results
