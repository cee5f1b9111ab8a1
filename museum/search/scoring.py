"""How well each painting's label has one word of a query."""

from collections.abc import Collection, Iterator
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

from museum.search.index import Ids, Index
from museum.search.labels import Part
from museum.search.query import Word

# By painting id: twice the best part of its label that has the word, and 1 more if it is there as typed. Or else 0.
Scores = NDArray[np.uint8]
# A painting dated more loosely than this is of a year or decade only if the middle of its dates is.
LOOSEST_DATE = 25
MOST_SPELLINGS = 24


class Scorer:
    """Knows only what is public of the paintings `among`, or all of all. So no draft shapes what a visitor is told."""

    def __init__(self, index: Index, among: Ids | None) -> None:
        self.index, self.vocabulary = index, index.vocabulary
        self._among = np.full(index.size, among is None)
        if among is not None:
            self._among[among[among < index.size]] = True
        self._among[0] = False
        self._parts = [part for part in Part if among is None or part != Part.PRIVATE]

    def score(self, word: Word) -> Scores:
        whole = f"¶{word.text.replace(' ', '')}"
        if word.years:
            # Years in credit lines and lifetimes are no painting's date, and count only where nothing else does.
            scores = np.maximum(self._dated(*word.years), self.of([word.text, whole], least=Part.TITLE))
            return scores if scores.any() else self.of([word.text])
        if not word.is_plain:
            return self.of([word.text] if word.exact else [word.text, whole])
        others = {*self.vocabulary.forms(word.text), *self.vocabulary.compounds(word.text)}
        others.update(islice(self._spaced(word.text), MOST_SPELLINGS))
        return self.of([word.text, whole], others - {word.text})

    def of(self, typed: Collection[str], others: Collection[str] = (), least: Part = Part.PRIVATE) -> Scores:
        """For these terms or runs of terms, and other forms of them."""
        scores = np.zeros(self.index.size, np.uint8)
        for part in (part for part in self._parts if part >= least):
            scores[self.index.having(part, others)] = 2 * part
            scores[self.index.having(part, typed)] = 2 * part + 1
        scores *= self._among
        return scores

    def _spaced(self, word: str, parts: int = 3) -> Iterator[str]:
        """The word as two or three in a row: "van gogh" for "vangogh"."""
        for cut in range(2, len(word) - 2):
            if word[:cut] in self.vocabulary.forms(word[:cut]):
                rest = [*sorted(self.vocabulary.forms(word[cut:])), *(self._spaced(word[cut:], 2) if parts > 2 else ())]
                yield from map(" ".join, product([word[:cut]], rest))

    def _dated(self, first: int, last: int) -> Scores:
        earliest, latest = self.index.years
        middle = (earliest + latest) // 2
        overlaps = (earliest <= last) & (latest >= first) & (latest - earliest <= LOOSEST_DATE)
        partly = overlaps | ((first <= middle) & (middle <= last))
        wholly = (first <= earliest) & (latest <= last)
        return np.asarray((partly * np.uint8(2 * Part.CATEGORY) + wholly) * self._among, np.uint8)
