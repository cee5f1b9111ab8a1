"""The paintings whose labels have every word of a query, the best first."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from museum.search.index import Ids, index_at
from museum.search.labels import Part
from museum.search.query import Word, required, words_of
from museum.search.scoring import Scorer, Scores
from museum.search.spelling import correct, correct_by_neighbours
from museum.search.terms import is_unspaced, whole_terms

# Of equal matches, the one with the shorter title comes first, up to this length.
_LENGTHS = 16
MOST_CORRECTED = 3


@dataclass(frozen=True)
class Matches:
    paintings: Ids
    # For each of them: the lowest part of its label in which a word had to be looked for,
    parts: NDArray[np.uint8]
    # and whether the query is all of its title, its inventory number or its artist's name.
    exact: NDArray[np.bool_]
    # The words that were required, as corrected, each with its scores for all paintings.
    words: dict[Word, Scores]
    # For each of those words, the terms that count as it.
    forms: list[set[str]]
    # What was typed and what was searched for in its place, both folded.
    corrections: dict[str, str]


def find(
    query: str,
    revision: str,
    among: Ids | None = None,
    *,
    behind: Ids | None = None,
    unfinished: bool = False,
    is_word: Callable[[str], bool] = lambda text: False,
) -> Matches:
    """`revision` is the museum's. An `unfinished` query is still being typed. What `is_word` is seldom corrected.

    The paintings `behind` follow those that match as well as they do.
    """
    typed = words_of(query)
    with index_at(revision) as index:
        scorer = Scorer(index, among)
        scores = {word: scorer.score(word) for word in required(typed)}
        if unfinished and typed and not typed[-1].exact and not typed[-1].years:
            begun = _begun(scorer, typed)
            if typed[-1] in scores or begun.any():
                scores[typed[-1]] = np.maximum(scores.get(typed[-1], begun), begun)
        _add_joined(scorer, typed, scores)
        corrections = _correct(scorer, typed, scores, is_word)
        terms = " ".join(corrections.get(word.text, word.text) for word in typed).split()
        whole = scorer.of(whole_terms(terms), least=Part.TITLE) > 0
        forms = [index.vocabulary.forms(term) | {term} for word in scores for term in word.text.split()]
        lengths = index.title_lengths

    each = list(scores.values()) or [np.zeros(len(whole), np.uint8)]
    lowest = np.minimum.reduce(each)
    found = np.flatnonzero(lowest)
    points = np.add.reduce(each, dtype=np.int16) + whole * np.int16(len(each) * 2 * Part.ARTIST)
    # Small whole numbers, which NumPy sorts ten times as fast as fractions.
    places = np.minimum(lengths, _LENGTHS - 1) - points * (2 * _LENGTHS)
    if behind is not None:
        places[behind[behind < len(places)]] += _LENGTHS
    found = found[np.argsort(places[found], kind="stable")]
    return Matches(found, lowest[found] // 2, whole[found], scores, forms, corrections)


def _begun(scorer: Scorer, typed: list[Word]) -> Scores:
    """For the last word, which may be only a start. Small words before it say which: "van g" is not for Gauguin."""
    if len(typed) > 1 and required(typed) == typed[-1:]:
        in_a_row = scorer.of([], [f"{' '.join(word.text for word in typed)}*"], least=Part.TITLE)
        if in_a_row.any():
            return in_a_row
    return scorer.of([], [f"{typed[-1].text}*"], least=Part.CATEGORY)


def _add_joined(scorer: Scorer, typed: list[Word], scores: dict[Word, Scores]) -> None:
    """A label with "Waterlilies" has both words of "water lilies"."""
    for pair in pairwise(typed):
        if all(word.is_plain for word in pair) and (forms := scorer.vocabulary.forms(pair[0].text + pair[1].text)):
            joined = scorer.of([], forms)
            scores.update({word: np.maximum(scores[word], joined) for word in pair if word in scores})


def _correct(
    scorer: Scorer, typed: list[Word], scores: dict[Word, Scores], is_word: Callable[[str], bool]
) -> dict[str, str]:
    """Replace the words that no label has, but only if the whole query then finds something."""
    unknown = [word for word in scores if not scores[word].any()]
    if not 0 < len(unknown) <= MOST_CORRECTED:
        return {}
    wanted = np.ones(scorer.index.size, bool)
    for word in scores.keys() - unknown:
        wanted &= scores[word] > 0
    corrections, replacing = {}, {}
    for word in unknown:
        if word.is_plain and is_word(word.text):
            meant = correct_by_neighbours(scorer, word, typed, wanted)
        else:
            meant = correct(scorer, word, wanted)
        if not meant:
            return {}
        for other in required(meant):
            replacing[other] = scorer.score(other)
            wanted &= replacing[other] > 0
        # Finding the words in a script without spaces corrects nobody's spelling.
        if not is_unspaced(word.text):
            corrections[word.text] = " ".join(other.text for other in meant)
    for word in unknown:
        del scores[word]
    scores.update(replacing)
    return corrections
