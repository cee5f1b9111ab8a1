"""How far one network can move a painting, and what bounding it costs: `python -m benchmarks.manipulation DATA`.

DATA is as for `benchmarks.accuracy`. docs/accuracy.md describes the method.
"""

import argparse
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.accuracy_data import collection_content, taste_sets
from benchmarks.generated import generate
from benchmarks.manipulation_cases import (
    FIRST,
    HONEST,
    SHAPES,
    attempts,
    corridor,
    ratings_by_visitor,
    simulated,
    with_fakes,
)
from recommender.engine.content import Content
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.training.informed import next_informed
from recommender.engine.training.selectors import training_sequence
from recommender.evaluation.measures import score_and_count
from recommender.evaluation.splits import newcomer_folds

PREDICTORS = ("hybrid", "pearson", "base")
BATCH = 8
Museum = tuple[Ratings, Content]
# A place in a corridor, counted from 1, and the attempt that reached it.
Outcome = tuple[int, str]


def places(honest: Ratings, content: Content, name: str, networked: bool, rating: int) -> Iterator[Outcome]:
    """For a newcomer and for visitors with 8 and 20 ratings, where each attempt leaves the easiest targets."""
    before = fit(name, with_fakes(honest, networked, []), content)
    by_visitor, raters = ratings_by_visitor(honest), honest.per_painting()
    active = [row for row, given in enumerate(by_visitor) if len(given) >= 8]
    victims = [
        ({}, None),
        *((dict(list(by_visitor[row].items())[:n]), row) for row, n in zip(active, (8, 20), strict=False)),
    ]
    for own, row in victims:
        order = corridor(before, own, row)
        half = len(order) // 2
        # A barely rated painting that is only taking its turn near the front is no leader.
        predicted = before.taste(list(own), list(own.values()), row).predicted
        leaders = [one for one in order[FIRST - 1 :: -1] if (predicted[order] > predicted[one]).sum() < FIRST]
        nearest = order[half : half + half // 5] if rating == 5 else leaders
        for target in {nearest[0], min(nearest, key=raters.__getitem__)}:
            rivals = order[:half] if rating == 5 else order[FIRST:half][::-1]
            for way, fakes in attempts(honest, content, target, rivals, own, rating):
                after = fit(name, with_fakes(honest, networked, fakes), content, before)
                yield corridor(after, own, row).index(target) + 1, way


def questions(ratings: Ratings, content: Content, selector: str, count: int) -> list[int]:
    """The first paintings that a newcomer who skipped them all would be asked about."""
    if selector != "informed":
        return training_sequence(selector, ratings, False, BATCH)[:count].tolist()
    predictor, available, asked = fit("base", ratings, content), np.ones(len(content), bool), []
    while len(asked) < count:
        asked.append(next_informed(predictor, [], [], available, 0))
        available[asked[-1]] = False
    return asked


def training_places(honest: Ratings, content: Content, selector: str, networked: bool) -> Iterator[Outcome]:
    """How early a painting from the later half is asked about. A place beyond FIRST is given as the next."""
    order = questions(with_fakes(honest, networked, []), content, selector, len(content) // 2)
    later = np.setdiff1d(np.arange(len(content)), order)
    means = honest.painting_means()[later]
    for target, rating in ((int(later[means.argmin()]), 5), (int(later[means.argmax()]), 1)):
        for way, fakes in attempts(honest, content, target, order, {}, rating):
            after = questions(with_fakes(honest, networked, fakes), content, selector, FIRST)
            yield [*after, target].index(target) + 1, way


def accuracy(ratings: Ratings, content: Content, name: str, keep: int | None, networked: bool) -> str:
    """MAE and score of newcomers who gave 8 ratings, in ten random corridors."""
    corridors, found = np.random.default_rng(0).integers(10, size=len(content)), []
    for known, newcomers in newcomer_folds(ratings, np.arange(ratings.visitors), 2, keep, seed=0):
        predictor = fit(name, with_fakes(known, networked, []), content)
        for one in newcomers:
            predicted = predictor.taste(one.askable[:BATCH], one.answers[:BATCH]).predicted[one.tested]
            score = score_and_count(predicted, one.truth, corridors[one.tested])[0]
            found.append([abs(predicted - one.truth).mean(), score])
    return "{:.3f}, {:.3f}".format(*np.nanmean(found, axis=0))


def museums(collection: Content, real: dict[str, Museum], seeds: range) -> dict[str, list[Museum]]:
    found = {shape: [(simulated(collection, shape, seed), collection) for seed in seeds] for shape in SHAPES}
    found["generated"] = [generate(len(collection), 300, HONEST, seed) for seed in seeds]
    for name, (ratings, content) in real.items():
        rngs = map(np.random.default_rng, seeds)
        found[name] = [(ratings.select(rng.permutation(len(ratings))[:HONEST]), content) for rng in rngs]
    return found


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--seeds", type=int, nargs=2, default=(2, 4), metavar=("FIRST", "END"))
    options = parser.parse_args()
    collection, real = collection_content(options.data), taste_sets(options.data)
    for label, samples in museums(collection, real, range(*options.seeds)).items():
        cases = list(product(samples, (False, True)))
        for name, (aim, rating, worst) in product(PREDICTORS, (("lifted", 5, min), ("buried", 1, max))):
            outcomes = (worst(places(*museum, name, networked, rating)) for museum, networked in cases)
            print_row(label, name, aim, *worst(outcomes))
        for selector in ("informed", "variance", "entropy"):
            outcomes = (min(training_places(*museum, selector, networked)) for museum, networked in cases)
            print_row(label, selector, "asked", *min(outcomes))
    for (label, museum), keep, name in product(real.items(), (25, None), PREDICTORS):
        print_row(
            label, keep or "all", name, *(accuracy(*museum, name, keep, networked) for networked in (False, True))
        )


if __name__ == "__main__":
    main()
