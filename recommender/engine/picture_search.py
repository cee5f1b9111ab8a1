"""Scoring pictures against a text, and saying which of them the text finds.

Some pictures are near to every text. So a picture p is compared with a text t beside a fixed list of usual words u:

    nearness(p, t) = (p·t - mean of p·u) / deviation of p·u

A painting's score is the mean of its whole picture's nearness and its best quarter's. Its title adds to that, which
lets a query reach labels in another language. A score depends on no other painting, so it means the same in any museum.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.engine.arrays import Floats, Ints, Mask, to_bytes
from recommender.engine.glossary import Glossary, Translation, glossary_layout
from recommender.engine.kernels import unit_rows

QUARTERS = 4
# A title that says just what the query does adds about 1.5 to the score.
TITLE_WEIGHT = 8
# Only this many paintings, the best by their whole pictures, have their quarters read. All 50,000 would take 40 ms.
MOST_SCORED = 2000
# A painting is found if it has come this share of the way from the median painting's score to the best one's,
SHARE_OF_BEST = 0.2
# and is either likely or among the first few. Nothing is found unless the best is at least possible.
POSSIBLE, LIKELY, FIRST_FEW = 1, 1.5, 24
# So many of the best are taken as examples. A painting's likeness to them, at most 1, moves it up the results.
EXAMPLES = 3
# A text moves towards its translation, which weighs this much beside it.
PULL = 0.5
_SAMPLED, _AT_ONCE = 500, 1000


class Scored(NamedTuple):
    # Painting ids: those that are found and then the rest, each with the best first.
    paintings: NDArray[np.int64]
    scores: Floats
    found: Mask


def layout(count: int, width: int, phrases: int = 0, languages: int = 0) -> np.dtype[Any]:
    """An index is one record of this type, so that a single .npy file holds it and processes can map it."""
    return np.dtype(
        [
            ("paintings", "<i8", (count,)),
            ("usual", "<f4", (width,)),
            ("nothing", "<f4", (width,)),
            ("glossary", glossary_layout(phrases, languages, width)),
            ("whole_steps", "<f4", (count,)),
            ("quarter_steps", "<f4", (count, QUARTERS)),
            ("wholes", "i1", (count, width)),
            ("quarters", "i1", (count, QUARTERS, width)),
        ]
    )


@dataclass(frozen=True, eq=False)
class PictureIndex:
    """Its rows are such that a product with (text - mean usual word) is a nearness. Texts are unit vectors."""

    record: NDArray[Any]

    @property
    def paintings(self) -> NDArray[np.int64]:
        return self.record["paintings"]

    @property
    def glossary(self) -> Glossary:
        return Glossary(self.record["glossary"])

    def begin(self, paintings: list[int], usual_words: Floats, empty_text: Floats) -> None:
        self.record["paintings"], self.record["usual"] = paintings, usual_words.mean(axis=0)
        self.record["nothing"] = self.directions(empty_text[None])[0]

    def fill(self, places: slice, wholes: Floats, quarters: Floats, titles: Floats, usual_words: Floats) -> None:
        def scaled(rows: Floats) -> Floats:
            deviations = (rows.reshape(-1, rows.shape[-1]) @ usual_words.T).std(axis=1).clip(1e-9)
            return np.asarray(rows / deviations.reshape(*rows.shape[:-1], 1))

        titled = scaled(wholes) + TITLE_WEIGHT * self.directions(titles)
        self.record["wholes"][places], self.record["whole_steps"][places] = to_bytes(titled)
        self.record["quarters"][places], self.record["quarter_steps"][places] = to_bytes(scaled(quarters))

    def directions(self, texts: Floats) -> Floats:
        """What sets each text apart from the usual, as a unit row."""
        return unit_rows(texts - self.record["usual"])

    def emptiness(self, text: Floats) -> float:
        """Its cosine with the empty text."""
        return float(self.directions(text[None])[0] @ self.record["nothing"])

    def translation(self, text: Floats) -> Translation:
        return self.glossary.nearest(self.directions(text[None])[0])

    def pulled(self, text: Floats, direction: Floats) -> Floats:
        """The text, turned towards that direction. It stays as far from the usual, so that scores keep their scale."""
        turned = unit_rows(self.directions(text[None]) + PULL * direction)[0]
        return np.asarray(self.record["usual"] + turned * np.linalg.norm(text - self.record["usual"]))

    def scores(self, texts: Floats) -> Floats:
        """For every painting, a column for each text."""
        scores, centred = np.zeros((len(self.paintings), len(texts)), np.float32), texts - self.record["usual"]
        for start in range(0, len(scores), _AT_ONCE):
            places = slice(start, start + _AT_ONCE)
            wholes, quarters = self.record["wholes"][places], self.record["quarters"][places]
            products = (quarters.reshape(-1, centred.shape[1]) @ centred.T).reshape(len(wholes), QUARTERS, -1)
            scores[places] = self._combined(places, wholes @ centred.T, products)
        return scores

    def search(self, text: Floats, among: Ints | None = None) -> Scored:
        """The best of all paintings, or of those with these ids."""
        centred = text - self.record["usual"]
        # einsum reads the bytes where they lie, and lets other threads run throughout: 8 ms for 50,000.
        wholes = np.einsum("pw,w->p", self.record["wholes"], centred)

        def score(places: Ints) -> Floats:
            quarters = np.einsum("pqw,w->pq", self.record["quarters"][places], centred)
            return self._combined(places, wholes[places, None], quarters[..., None])[:, 0]

        every = np.arange(len(wholes))
        places = every if among is None else every[np.isin(self.paintings, among)]
        if len(places) > MOST_SCORED:
            rough = (wholes * self.record["whole_steps"])[places]
            places = np.sort(places[np.argpartition(-rough, MOST_SCORED)[:MOST_SCORED]])
        scores, sample = score(places), every[:: len(every) // _SAMPLED + 1]
        order = np.argsort(-scores, kind="stable")
        places, scores = places[order], scores[order]
        found = _found(scores, score(sample))
        if found.any():
            looks = unit_rows(self._wholes(places) - self._wholes(sample).mean(axis=0))
            scores += np.einsum("pw,w->p", looks, looks[:EXAMPLES].mean(axis=0))
        order = np.lexsort([-scores, ~found])
        return Scored(self.paintings[places[order]], scores[order], found[order])

    def _wholes(self, places: Ints) -> Floats:
        return np.asarray(self.record["wholes"][places] * self.record["whole_steps"][places, None])

    def _combined(self, places: slice | Ints, wholes: Floats, quarters: Floats) -> Floats:
        """From the products of those paintings' bytes with texts, which run along the last axis."""
        best_quarter = (quarters * self.record["quarter_steps"][places][..., None]).max(axis=1)
        return np.asarray((wholes * self.record["whole_steps"][places][:, None] + best_quarter) / 2)


def _found(falling: Floats, sampled: Floats) -> Mask:
    if not len(falling) or falling[0] < POSSIBLE:
        return np.zeros(len(falling), bool)
    median = np.median(sampled)
    stands_out = falling > median + SHARE_OF_BEST * max(falling[0] - median, 0)
    return np.asarray(stands_out & ((falling >= LIKELY) | (np.arange(len(falling)) < FIRST_FEW)))
