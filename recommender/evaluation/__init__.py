"""The papers' experiments, run on the code that the site runs."""

from . import corridors, newcomers
from .results import Experiment, Progress, TooLittleData
from .splits import sampled

# The dashboard's run is kept to a minute or two.
MOST_RATINGS, CORRIDOR_REPEATS, NEWCOMER_REPEATS = 100_000, 5, 1


def evaluate_museum(progress: Progress = lambda *_: None) -> dict[str, Experiment]:
    """Both experiments on this museum's ratings, or on a sample of its visitors if it is large."""
    from recommender.snapshot import take_snapshot

    snapshot = take_snapshot()
    ratings = sampled(snapshot.ratings, MOST_RATINGS, seed=0)
    experiments = [
        ("corridors", corridors.TITLE, corridors.evaluate_corridors, CORRIDOR_REPEATS),
        ("newcomers", newcomers.TITLE, newcomers.evaluate_newcomers, NEWCOMER_REPEATS),
    ]
    results: dict[str, Experiment] = {}
    for name, title, run, repeats in experiments:
        try:
            results[name] = run(
                ratings,
                snapshot.content,
                repeats,
                0,
                lambda done, total: progress(len(results) * total + done, 2 * total),
            )
        except TooLittleData as lack:
            results[name] = {"title": title, "message": str(lack)}
    return results
