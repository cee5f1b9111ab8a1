"""Newcomers under Enfilade and under each peer, on the same splits."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from benchmarks.accuracy_peers import PEERS
from recommender.engine.content import Content
from recommender.engine.predictors import fit
from recommender.engine.ratings import NEUTRAL, Ratings
from recommender.engine.taste import NO_HINTS, Hints, Predictor
from recommender.engine.training.grids import next_grid
from recommender.evaluation.corridors import CORRIDORS, meaningful_categories
from recommender.evaluation.measures import estimate, per_visitor, score_and_count
from recommender.evaluation.newcomers import ask_informed
from recommender.evaluation.splits import Newcomer, newcomer_folds

GIVEN, REPEATS = (3, 5, 8, 20, 40), 3
OURS = ("base", "pearson", "hybrid", "hybrid, informed")
MAE, SCORE = 0, 1
SHUFFLES, GRIDS, GRID = 20, 3, 12

# A set-up's name, the number of ratings given, a newcomer, and the predictions for their test.
Answers = Iterator[tuple[str, int, Newcomer, np.ndarray]]


def ours(known: Ratings, content: Content, newcomers: list[Newcomer]) -> Answers:
    predictors = {name: fit(name, known, content) for name in OURS[:3]}
    hybrid = predictors["hybrid"]
    for newcomer in newcomers:
        informed = ask_informed(hybrid, newcomer, max(GIVEN))
        for count in GIVEN:
            given, chosen = (newcomer.askable[:count], newcomer.answers[:count]), informed[:count]
            predicted = {name: predictor.taste(*given).predicted for name, predictor in predictors.items()}
            predicted["hybrid, informed"] = hybrid.taste(newcomer.askable[chosen], newcomer.answers[chosen]).predicted
            yield from ((name, count, newcomer, values[newcomer.tested]) for name, values in predicted.items())


def theirs(known: Ratings, newcomers: list[Newcomer]) -> Answers:
    """Surprise cannot fold a visitor in, so peers are refitted with all the fold's newcomers' answers."""
    questions = [(newcomer.visitor, newcomer.tested) for newcomer in newcomers]
    for count in GIVEN:
        parts = [(np.full(count, new.visitor), new.askable[:count], new.answers[:count]) for new in newcomers]
        columns = map(np.concatenate, zip((known.visitor, known.painting, known.value), *parts, strict=True))
        joined = Ratings(*columns, known.visitors, known.paintings)
        for name, peer in PEERS.items():
            yield from ((name, count, *pair) for pair in zip(newcomers, peer(joined, questions), strict=True))


def corridors_of(content: Content) -> np.ndarray:
    return meaningful_categories(content).get("colour", np.random.default_rng(0).permutation(len(content)) % CORRIDORS)


def cost_of_variety(ratings: Ratings, content: Content, keep: int) -> str:
    """Table cells: the share of barely rated paintings, and the score after 8 ratings without and with the offsets."""
    corridor, trials, barely_rated = corridors_of(content), [], []
    for known, newcomers in newcomer_folds(ratings, np.arange(ratings.visitors), REPEATS, keep, seed=0):
        hybrid = fit("hybrid", known, content)
        barely_rated.append(hybrid.variety.barely_rated.mean())
        for new in newcomers:
            taste = hybrid.taste(new.askable[:8], new.answers[:8])
            orders = taste.predicted[new.tested], taste.sort_keys(new.visitor)[new.tested]
            trials.append([new.visitor, *(score_and_count(key, new.truth, corridor[new.tested])[0] for key in orders)])
    who, *scores = np.array(trials).T
    plain, with_offsets = (per_visitor(who, score) for score in scores)
    return f"{np.mean(barely_rated):.0%} | {plain.mean():.3f} | {estimate(with_offsets - plain)['text']}"


def before_anyone(ratings: Ratings, content: Content) -> str:
    """Table cells: scores on opening day, of the order as it is hung. A tap is a rating in the rater's top fifth."""
    corridor, hybrid, trials = corridors_of(content), fit("hybrid", Ratings.blank(len(content)), content), []
    rng = np.random.default_rng(0)
    for _, newcomers in newcomer_folds(ratings, np.arange(ratings.visitors), REPEATS, 0, seed=0):
        for new in newcomers:
            asked = [[], np.arange(8), ask_informed(hybrid, new, 8)]
            tastes = [hybrid.taste(new.askable[places], new.answers[places]) for places in asked]
            tastes.append(hybrid.taste([], [], hints=tap_favourites(hybrid, new)))
            shuffled = [rng.random(len(new.tested)) for _ in range(SHUFFLES)]
            orders = [*shuffled, *(taste.sort_keys(new.visitor)[new.tested] for taste in tastes)]
            scores = [score_and_count(keys, new.truth, corridor[new.tested])[0] for keys in orders]
            trials.append([new.visitor, np.mean(scores[:SHUFFLES]), *scores[SHUFFLES:]])
    who, *columns = np.array(trials).T
    means = [per_visitor(who, column) for column in columns]
    return " | ".join([*(f"{mean.mean():.3f}" for mean in means), estimate(means[1] - means[0])["text"]])


def tap_favourites(hybrid: Predictor, new: Newcomer) -> Hints:
    available, taps = np.zeros((2, len(hybrid.prior.expected)), bool)
    available[new.askable] = True
    taps[new.askable] = (new.answers >= np.quantile(new.answers, 0.8)) & (new.answers > NEUTRAL)
    hints, shown = NO_HINTS, NO_HINTS.picked
    for _ in range(GRIDS):
        shown = np.r_[shown, next_grid(hybrid, [], [], hints, available, GRID, new.visitor)]
        hints = Hints(shown[taps[shown]], shown[~taps[shown]], NO_HINTS.wished)
    return hints


def measure(ratings: Ratings, content: Content, keep: int | None) -> dict[tuple[str, int, int], np.ndarray]:
    """Each visitor's mean, by set-up, ratings given and measure."""
    corridor = corridors_of(content)
    trials = defaultdict(list)
    for known, newcomers in newcomer_folds(ratings, np.arange(ratings.visitors), REPEATS, keep, seed=0):
        for name, count, new, predicted in [*ours(known, content, newcomers), *theirs(known, newcomers)]:
            trials[name, count, MAE].append((new.visitor, abs(predicted.clip(1, 5) - new.truth).mean()))
            trials[name, count, SCORE].append(
                (new.visitor, score_and_count(predicted, new.truth, corridor[new.tested])[0])
            )
    return {key: per_visitor(*np.array(rows).T) for key, rows in trials.items()}


def compare_newcomers(ratings: Ratings, content: Content, keep: int | None) -> str:
    """A Markdown table. The best peer is picked for each column afterwards, which flatters the peers."""
    found = measure(ratings, content, keep)
    columns = [(count, kind) for kind in (MAE, SCORE) for count in GIVEN]
    best = {c: (max if c[1] == SCORE else min)(PEERS, key=lambda name: found[name, *c].mean()) for c in columns}
    rival = {column: found[name, *column] for column, name in best.items()}

    rows = {name: [f"{found[name, *column].mean():.3f}" for column in columns] for name in OURS}
    rows["Best peer"] = [f"{rival[column].mean():.3f}" for column in columns]
    rows["hybrid less best peer"] = [estimate(found["hybrid", *column] - rival[column])["text"] for column in columns]
    lines = [["Ratings given", *(f"{'score' if kind == SCORE else 'MAE'} {count}" for count, kind in columns)]]
    lines += [["---"] * len(lines[0]), *([name, *cells] for name, cells in rows.items())]
    text = ["| " + " | ".join(line) + " |" for line in lines] + [""]
    for count in GIVEN[:3]:
        at_20, at_40, score = (
            estimate(found["hybrid, informed", count, kind] - rival[theirs, kind])["text"]
            for theirs, kind in ((20, MAE), (40, MAE), (40, SCORE))
        )
        text.append(f"{count} informed less the best peer: MAE at 20, {at_20}; at 40, {at_40}; score at 40, {score}.")
    return "\n".join([*text, f"Best peers: {'; '.join(sorted(set(best.values())))}."])
