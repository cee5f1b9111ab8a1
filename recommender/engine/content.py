"""What is known of each painting before anyone rates it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from recommender.engine.arrays import Floats, Ints, blocks, filled
from recommender.engine.kernels import Kernels, label_kernel, radial_kernel, set_kernel, unit_rows

# A row's id, or a text that is equal for equal things. None and "" are unknown.
Label = int | str | None
# The standard deviation of the kernel on years.
PERIOD_YEARS = 40
# Of one painting. It bounds the width of `Content.subjects`.
MOST_SUBJECTS = 100


@dataclass(frozen=True, eq=False)
class Content:
    """One row a painting. Unknown is a row of zeros in a matrix, -1 in a code and NaN in a year."""

    colour: Floats
    texture: Floats
    embedding: Floats
    artist: Ints
    style: Ints
    genre: Ints
    year: Floats
    # Each row holds the codes of a painting's subjects, and then -1.
    subjects: Ints
    # Likewise, those of its makers who are a further maker of some painting. `artist` is its first maker.
    makers: Ints | None = None
    # The image model's guess at each one's appeal, in standard deviations.
    guess: Floats | None = None

    @classmethod
    def build(
        cls,
        colour: Floats,
        texture: Floats,
        embedding: Floats,
        artists: Iterable[Label],
        styles: Iterable[Label],
        genres: Iterable[Label],
        years: Iterable[tuple[int | None, int | None]],
        subjects: Iterable[Sequence[Label]],
        makers: Iterable[Sequence[Label]] | None = None,
    ) -> "Content":
        """From the pictures' features and the catalogue. A painting's year is the middle of its first and last."""
        first, last = np.array(list(years), np.float32).reshape(-1, 2).T
        year = (np.fmin(first, last) + np.fmax(first, last)) / 2
        codes = _codes(artists), _codes(styles), _codes(genres)
        return cls(colour, texture, embedding, *codes, year, _sets(subjects), _sets(makers) if makers else None)

    @classmethod
    def blank(cls, paintings: int) -> "Content":
        colour, texture, embedding = np.zeros((3, paintings, 0), np.float32)
        artist, style, genre = np.full((3, paintings), -1, np.int32)
        year = np.full(paintings, np.nan, np.float32)
        return cls(colour, texture, embedding, artist, style, genre, year, np.zeros((paintings, 0), np.int32))

    def select(self, positions: Ints) -> "Content":
        columns = {field.name: getattr(self, field.name) for field in fields(self)}
        return Content(**{name: column[positions] for name, column in columns.items() if column is not None})

    def lightened(self) -> "Content":
        """The same kernels, but of each embedding only whether there is one: 150 MB less at 50,000 paintings.

        It serves for fitting, and not for `select`, which makes the kernels again.
        """
        light = replace(self, embedding=filled(self.embedding)[:, None].astype(np.float16))
        vars(light)["kernels"] = self.kernels
        return light

    def __len__(self) -> int:
        return len(self.year)

    @property
    def guessed(self) -> Floats:
        """`guess`, or zeros where there is none."""
        return np.zeros(len(self), np.float32) if self.guess is None else self.guess

    @cached_property
    def kernels(self) -> Kernels:
        """A kernel for each field that tells some paintings apart. The prior treats first makers separately."""
        kernels = {
            "colour": radial_kernel(np.sqrt(self.colour), filled(self.colour), rank=24),
            "texture": radial_kernel(_standardise(self.texture), filled(self.texture), rank=24),
            "embedding": radial_kernel(_unit_halves(self.embedding), filled(self.embedding), rank=128),
            "style": label_kernel(self.style),
            "genre": label_kernel(self.genre),
            "subjects": set_kernel(self.subjects, rank=64),
            "period": radial_kernel(self.year[:, None], np.isfinite(self.year), rank=12, width=2 * PERIOD_YEARS**2),
        }
        if self.makers is not None:
            kernels["makers"] = set_kernel(self.makers, rank=32)
        return {name: columns for name, columns in kernels.items() if columns.any()}


def _standardise(statistics: Floats) -> Floats:
    known = statistics[filled(statistics)]
    if not len(known):
        return statistics
    return np.asarray(((statistics - known.mean(axis=0)) / (known.std(axis=0) + 1e-4)).clip(-3, 3))


def _unit_halves(embedding: Floats) -> Floats:
    """The pooled output and the mean patch count equally, whatever their lengths."""
    scaled = np.empty_like(embedding)
    for part in blocks(len(embedding)):
        halves = np.array_split(embedding[part].astype(np.float32), 2, axis=1)
        scaled[part] = np.hstack([unit_rows(half) for half in halves])
    return scaled


def _codes(labels: Iterable[Label]) -> Ints:
    """An id is its own code, and texts are numbered as they come."""
    numbers: dict[str, int] = {}

    def code(label: Label) -> int:
        if not label:
            return -1
        return label if isinstance(label, int) else numbers.setdefault(label, len(numbers))

    return np.array([code(label) for label in labels], np.int32)


def _sets(labels: Iterable[Sequence[Label]]) -> Ints:
    rows = [row[:MOST_SUBJECTS] for row in labels]
    sizes = np.array([len(row) for row in rows], np.intp)
    sets = np.full((len(rows), sizes.max(initial=0)), -1, np.int32)
    sets[np.arange(sets.shape[1]) < sizes[:, None]] = _codes(label for row in rows for label in row)
    return sets
