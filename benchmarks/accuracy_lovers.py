"""Simulated lovers of a subject, on opening day, from labels that the engine is not shown."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.accuracy_data import collection_content, warn
from recommender.engine.content import Content
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from recommender.engine.rooms import SIZE, Composer
from recommender.engine.taste import NO_HINTS, Hints, Predictor
from recommender.engine.training.grids import next_grid
from recommender.evaluation.files import content_of
from recommender.evaluation.results import ignore_progress
from recommender.pictures.image_model import encode_texts

GRIDS, VISITS = 3, 40
# The chance of a tap on a painting that is loved, and on one that is not.
TAPS, SLIPS = 0.85, 0.02
# A label is a love if this many paintings have it.
FEWEST = 16

# For each label, which paintings have it.
Loves = dict[str, np.ndarray]


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig") as lines:
        return list(csv.DictReader(lines))


def museums(data: Path) -> Iterator[tuple[str, Content, Loves]]:
    refs, met = content_of(data / "met-highlights/catalogue.csv", [], warn, ignore_progress)
    tagged = defaultdict(list)
    for row in read_rows(data / "met-highlights/tags.csv"):
        tagged[row["Tag"]].append(row["Object Number"])
    yield "The Met's tags", met, {tag: np.isin(refs, having) for tag, having in tagged.items()}

    rows, content = read_rows(data / "collection/catalogue.csv"), collection_content(data)
    # Only these can be judged: a painting without a genre may be of any.
    labelled = np.flatnonzero(content.genre >= 0)
    genres = np.array([row["genre"] for row in rows])[labelled]
    withheld = replace(content, genre=np.full(len(content), -1)).select(labelled)
    yield "Genres", withheld, {genre: genres == genre for genre in np.unique(genres)}


def after_grids(predictor: Predictor, taps: np.ndarray, available: np.ndarray, seed: int) -> Hints:
    """`taps` says which paintings the visitor would tap."""
    hints, shown = NO_HINTS, NO_HINTS.picked
    for _ in range(GRIDS):
        shown = np.r_[shown, next_grid(predictor, [], [], hints, available, SIZE, seed)]
        hints = Hints(shown[taps[shown]], shown[~taps[shown]], NO_HINTS.wished)
    return hints


def wish_for(labels: list[str], content: Content) -> Hints:
    """By the pictures alone. On the site, a wish also finds words on the labels."""
    texts = encode_texts(labels)
    nearness = texts @ content.embedding[:, : texts.shape[1]].T
    return replace(NO_HINTS, wished=(nearness - nearness.mean(axis=1)[:, None]) / nearness.std(axis=1)[:, None])


def first_room(predictor: Predictor, hints: Hints, seed: int, without: np.ndarray = NO_HINTS.picked) -> list[int]:
    best = np.argsort(-predictor.taste([], [], hints=hints).sort_keys(seed))
    best = best[~np.isin(best, without)]
    composer = Composer(predictor.likeness.vectors, predictor.prior.artist, best, NO_HINTS.picked, hints)
    return next(composer.rooms()).paintings


def lovers_row(predictor: Predictor, content: Content, loves: Loves) -> str:
    """How many of the first room they love. With two loves, also how many are of the one that got fewer."""
    loved, wish, counts = np.any(list(loves.values()), axis=0), wish_for(list(loves), content), []
    rng = np.random.default_rng(0)
    for seed in range(VISITS):
        taps = rng.random(len(loved)) < np.where(loved, TAPS, SLIPS)
        tapped = after_grids(predictor, taps, np.ones_like(loved), seed)
        rooms = [first_room(predictor, hints, seed) for hints in (NO_HINTS, wish, tapped)]
        rooms.append(first_room(predictor, tapped, seed, without=tapped.picked))
        counts.append([(loved[room].sum(), min(love[room].sum() for love in loves.values())) for room in rooms])
    cells = [f"{both:.1f}" + (f" ({fewer:.1f})" if len(loves) > 1 else "") for both, fewer in np.mean(counts, axis=0)]
    return " | ".join([" and ".join(loves), str(loved.sum()), *cells])


def lovers(data: Path) -> None:
    print("\n| Labels | Loves | Paintings | Nothing said | A wish | Three grids | Without the tapped |")
    print("|---" * 7 + "|")
    for name, content, labels in museums(data):
        predictor = fit("hybrid", Ratings.blank(len(content)), content)
        common = sorted(label for label, has in labels.items() if has.sum() >= FEWEST)
        separate = [(one, other) for one, other in pairwise(common) if (labels[one] & labels[other]).sum() < 3]
        for chosen in [*zip(common), *separate]:
            row = lovers_row(predictor, content, {label: labels[label] for label in chosen})
            print(f"| {name} | {row} |", flush=True)
