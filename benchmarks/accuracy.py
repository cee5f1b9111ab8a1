"""Accuracy beside Surprise and LensKit: `python -m benchmarks.accuracy DATA [PART ...]`.

DATA holds `collection/catalogue.csv` and, under `taste/`, a folder for each set of ratings with
its `ratings.csv` and `catalogue.csv`. docs/accuracy.md describes them and the method.
"""

import argparse
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np

from benchmarks.accuracy_data import collection_content, taste_sets
from benchmarks.accuracy_newcomers import before_anyone, compare_newcomers, cost_of_variety
from benchmarks.accuracy_peers import PEERS, SLOW_PEERS
from benchmarks.generated import SIZES, generate
from recommender.engine.content import Content
from recommender.engine.pictures.styles import likeliest_styles
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.evaluation.corridors import evaluate_corridors
from recommender.evaluation.newcomers import evaluate_newcomers
from recommender.evaluation.results import markdown

# In a young museum, each rater keeps this many ratings.
YOUNG = 25


def newcomers(data: Path) -> None:
    for name, (ratings, content) in taste_sets(data).items():
        for age, keep in ("young", YOUNG), ("mature", None):
            print(f"\n## {name}, {age}\n\n{compare_newcomers(ratings, content, keep)}", flush=True)


def opening(data: Path) -> None:
    print("\n| Set | Shuffled | No answers | 8 random | 8 informed | Three grids | No answers less shuffled |")
    print("|---" * 7 + "|")
    for name, (ratings, content) in taste_sets(data).items():
        print(f"| {name} | {before_anyone(ratings, content)} |", flush=True)


def variety(data: Path) -> None:
    print("\n| Set | Others keep | Barely rated | Score | Change with the offsets |\n|---|---|---|---|---|")
    for name, (ratings, content) in taste_sets(data).items():
        for keep in 1, 8, YOUNG:
            print(f"| {name} | {keep} | {cost_of_variety(ratings, content, keep)} |", flush=True)


def papers(data: Path) -> None:
    for name, (ratings, content) in taste_sets(data).items():
        for experiment in evaluate_corridors(ratings, content), evaluate_newcomers(ratings, content, keep=YOUNG):
            print(f"\n# {name}\n\n{markdown(experiment)}", flush=True)


def thinned(ratings: Ratings, rng: np.random.Generator) -> Ratings:
    """A fifth of the ratings, with long-tailed popularity and activity."""
    chance = rng.lognormal(0, 1, ratings.paintings)[ratings.painting]
    chance *= rng.lognormal(0, 0.7, ratings.visitors)[ratings.visitor]
    return ratings.select(np.argsort(rng.exponential(size=len(ratings)) / chance)[: len(ratings) // 5])


def squared_errors(ratings: Ratings, rng: np.random.Generator) -> dict[str, float]:
    """Mean squared error on a random fifth of the ratings, with no catalogue."""
    hidden = rng.random(len(ratings)) < 0.2
    known, tested = ratings.select(~hidden), ratings.select(hidden)
    asked = [(visitor, rows) for visitor, rows in enumerate(tested.rows_by_visitor()) if len(rows)]
    questions = [(visitor, tested.painting[rows]) for visitor, rows in asked]
    answers = {name: peer(known, questions) for name, peer in (PEERS | SLOW_PEERS).items()}
    hybrid = fit("hybrid", known, Content.blank(ratings.paintings))
    own = [known.select(rows) for rows in known.rows_by_visitor()]
    answers["hybrid"] = [hybrid.taste(own[v].painting, own[v].value, v).predicted[wanted] for v, wanted in questions]
    truth = np.concatenate([tested.value[rows] for _, rows in asked])
    return {name: float(np.mean((np.concatenate(parts).clip(1, 5) - truth) ** 2)) for name, parts in answers.items()}


def sparse_row(label: str, sets: list[Ratings]) -> str:
    errors = [squared_errors(ratings, np.random.default_rng(seed)) for seed, ratings in enumerate(sets)]
    rmse = {name: np.mean([split[name] for split in errors]) ** 0.5 for name in errors[0]}
    ours, best = rmse.pop("hybrid"), min(rmse, key=rmse.get)
    return f"| {label} | {ours:.3f} | {rmse[best]:.3f} | {best} |"


def sparse(data: Path) -> None:
    print("\n| RMSE, no catalogue | hybrid | Best peer | Which |\n|---|---|---|---|")
    for name, (ratings, _) in taste_sets(data).items():
        print(sparse_row(f"{name}, thinned", [thinned(ratings, np.random.default_rng(100 + n)) for n in range(10)]))
    print(sparse_row("Generated", [generate(*SIZES["sparse"])[0]]), flush=True)


def opening_day(content: Content) -> str:
    """Four of one style rated excellent and four of another terrible, for each pair of styles large enough."""
    predictor, rng = fit("hybrid", Ratings.blank(len(content)), content), np.random.default_rng(0)
    styles = [np.flatnonzero(content.style == style) for style in range(content.style.max() + 1)]
    counts = []
    for liked, disliked in permutations(styles, 2):
        for _ in range(5 if len(liked) >= 16 and len(disliked) >= 4 else 0):
            rated = np.concatenate([rng.choice(style, 4, replace=False) for style in (liked, disliked)])
            keys = predictor.taste(rated, [5] * 4 + [1] * 4).sort_keys(int(rng.integers(2**31)))
            order = np.argsort(-keys)
            first = order[~np.isin(order, rated)][:24]
            counts.append([np.isin(first, liked).sum(), np.isin(first, disliked).sum()])
    liked, disliked = np.array(counts).T
    return (
        f"{len(counts)} visits. Of the next 24, the liked style has {liked.mean():.1f} on average and at least "
        f"{liked.min()}; the disliked has at most {disliked.max()}."
    )


def style_accuracy(content: Content) -> str:
    labelled = np.flatnonzero(content.style >= 0)
    styles, confidence = (found[labelled] for found in likeliest_styles(content, labelled))
    right, sure = styles == content.style[labelled], confidence >= 0.7
    return (
        f"{right.mean():.0%} of {len(labelled)} right; {right[sure].mean():.0%} of the {sure.sum()} with confidence "
        f"0.7 or more. The commonest style has {np.bincount(content.style[labelled]).max() / len(labelled):.0%}."
    )


def collection(data: Path) -> None:
    content = collection_content(data)
    unembedded = replace(content, embedding=content.embedding[:, :0], guess=None)
    print(f"\nOpening day: {opening_day(content)}\nWithout embeddings: {opening_day(unembedded)}")
    print(f"Styles, leaving one out: {style_accuracy(content)}")
    print(f"With artists hidden: {style_accuracy(replace(content, artist=np.full(len(content), -1)))}")


PARTS = {part.__name__: part for part in (newcomers, opening, variety, sparse, collection, papers)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Any of {', '.join(PARTS)}. Default: all.")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part called {unknown.pop()}.")
    for name in options.parts or PARTS:
        PARTS[name](options.data)


if __name__ == "__main__":
    main()
