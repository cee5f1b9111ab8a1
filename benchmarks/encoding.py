"""Encoding pictures and queries beside transformers, each on one core and timed by its CPU time.

With the Met's highlights at hand, both also rank those paintings for each of their tags, by picture alone.
"""

import csv
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.reference import Reference
from benchmarks.report import Row, print_rows
from enfilade.sample.studies import studies
from museum.images import open_upright
from museum.images.sizes import THUMBNAIL
from recommender.pictures.image_model import encode_texts, picture_encoder

Encode = Callable[[Sequence], np.ndarray]
TURN = 8


def print_all(highlights: str) -> None:
    """Runs inside `enfilade shell`, with the image model switched on."""
    if Path(highlights).is_dir():
        images, queries, relevant = _tagged(Path(highlights))
    else:
        chosen, relevant = studies()[:24], None
        images, queries = [study.paint().reduce(4) for study in chosen], [study.title for study in chosen]
    encoder, reference = picture_encoder(lambda done, total: None), Reference()
    pictures, picture_times = _race(images, lambda some: np.array([*map(encoder.encode, some)]), reference.pictures)
    texts, text_times = _race(queries, encode_texts, reference.texts)
    rows = [
        Row("Encode a picture, one core", *picture_times, "ms", "transformers", 3),
        Row("Encode a query, one core", *text_times, "ms", "transformers", 3),
    ]
    if relevant is not None:
        scores = (text @ picture[:, : text.shape[1]].T for text, picture in zip(texts, pictures, strict=True))
        precision = (average_precision_score(relevant.T, each.T) for each in scores)
        rows.append(Row("Mean average precision of those vectors alone", *precision, "", "transformers", 0.99))
    print_rows(rows)


def _race(inputs: Sequence, *rivals: Encode) -> tuple[list[np.ndarray], np.ndarray]:
    """Each one's vectors, and its milliseconds for an input. They take turns, after a warm-up."""
    vectors, seconds = [[] for _ in rivals], np.zeros(len(rivals))
    for encode in rivals:
        encode(inputs[:1])
    for start in range(0, len(inputs), TURN):
        for number, encode in enumerate(rivals):
            began = time.process_time()
            vectors[number].append(encode(inputs[start : start + TURN]))
            seconds[number] += time.process_time() - began
    return [np.vstack(parts) for parts in vectors], 1000 * seconds / len(inputs)


def _tagged(folder: Path) -> tuple[list, list[str], np.ndarray]:
    """The pictures, the tags that three or more have (bar Men and Women), and which pictures have each."""
    paintings, tags = (
        list(csv.DictReader((folder / name).read_text("utf-8-sig").splitlines(keepends=True)))
        for name in ("catalogue.csv", "tags.csv")
    )
    tagged = defaultdict(set)
    for row in tags:
        tagged[row["Tag"]].add(row["Object Number"])
    queries = [tag for tag, numbers in tagged.items() if len(numbers) >= 3 and tag not in ("Men", "Women")]
    relevant = np.array([[row["Object Number"] in tagged[tag] for row in paintings] for tag in queries])
    return [open_upright(folder / row["Image"], THUMBNAIL) for row in paintings], queries, relevant
