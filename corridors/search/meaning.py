"""Search by what the pictures show."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corridors.plan import FloorPlan
from corridors.sort_names import sort_name
from museum.models import Artist
from museum.search.labels import Part
from museum.search.matching import Matches, find
from museum.search.query import Word, required, respell, words_of
from museum.search.scoring import Scores
from museum.search.terms import SMALL_WORDS
from museum.text import fold
from recommender.engine.arrays import Floats
from recommender.engine.picture_search import PictureIndex
from recommender.model.predictions import Ids
from recommender.pictures import model_files
from recommender.pictures.image_model import encode_texts, knows_word
from recommender.search.nonsense import is_nonsense
from recommender.search.store import load_index, published_version

# What it adds to a picture's score that the words are in its description, or elsewhere low on its label.
MENTIONED = 1.5
# And that their translation is in its title, style or subject.
TRANSLATED = 3
# Cosines. Below the first, the nearest phrase is often only a neighbour: "lion" for "wolf". A name needs the second,
# since it is also near to what its artist painted. Below the third, two words have nothing to do with each other.
MEANS, SURELY_MEANS, UNLIKE = 0.6, 0.75, 0.15
# A word among this many of the commonest is not taken for an artist: "church", "white", "Mary".
EVERYDAY_WORDS = 25_000
MOST_NAMESAKES = 200


class Ranking(NamedTuple):
    # Published paintings, the best first,
    paintings: Ids
    # and for each, whether it is there for its picture alone.
    by_picture: NDArray[np.bool_]
    # Each one's picture's score, if the pictures were scored.
    likeness: Floats | None = None

    @classmethod
    def of_labels(cls, matches: Matches) -> "Ranking":
        return cls(matches.paintings, np.zeros(len(matches.paintings), bool))


def version() -> object:
    """It changes whenever a search would answer differently, the floor plan and the taste model being the same."""
    if not model_files.is_ready():
        return None
    published = published_version()
    return published if load_index(published) else ""


def is_word(query: str, folded: str) -> bool:
    """Whether that word of the query belongs to one of the image model's languages, and so is no slip of the finger."""
    typed = re.findall(r"\w+", unicodedata.normalize("NFC", query))
    return any(map(knows_word, {folded, *(word for word in typed if fold(word) == folded)}))


def match_uncorrected(plan: FloorPlan, query: str) -> Matches:
    return find(query, plan.revision, plan.published, behind=plan.unhung, is_word=lambda word: True)


class PictureSearch:
    """Serves one query, and encodes no text twice."""

    def __init__(self, plan: FloorPlan, index: PictureIndex) -> None:
        self._plan, self._index, self._encode = plan, index, cache(_encode)

    def is_miscorrected(self, typed: str, corrected: str) -> bool:
        """Accents are typed on purpose. "Wälder" is a word, too rare for `is_word`, and nothing like "Walter"."""
        if not re.search("[\u0300-\u036f]", unicodedata.normalize("NFD", typed)):
            return False
        if (first := self._encode(typed)) is None or (second := self._encode(corrected)) is None:
            return False
        return bool(self._index.directions(np.array([first, second])).prod(axis=0).sum() < UNLIKE)

    def rank(self, query: str, matches: Matches) -> Ranking:
        """Every label match, and the paintings that look like what the query says."""
        text, among = self._what_to_look_for(query, matches.words)
        vector = self._encode(text) if text else None
        if vector is None or is_nonsense(text, vector, self._index):
            return Ranking.of_labels(matches)
        vector, translated = self._translate(text, vector)
        scored = self._index.search(vector, among)
        found = scored.paintings[scored.found | np.isin(scored.paintings, translated)]
        if not len(found):
            return Ranking.of_labels(matches)
        guesses = found[~np.isin(found, matches.paintings)]
        paintings = np.concatenate([matches.paintings, guesses])
        by_picture = np.arange(len(paintings)) >= len(matches.paintings)

        # A painting that was not scored ranks as the worst that was.
        by_id = np.full(self._plan.published[-1] + 1, scored.scores.min())
        by_id[scored.paintings] = scored.scores
        scores = by_id[paintings] + np.where(by_picture, TRANSLATED * np.isin(paintings, translated), MENTIONED)
        tiers = np.pad(matches.exact.astype(int) + self._is_sure(query, matches), (0, len(guesses)))
        order = np.lexsort([-scores, -tiers])
        return Ranking(paintings[order], by_picture[order], by_id[paintings[order]])

    def _is_sure(self, query: str, matches: Matches) -> NDArray[np.bool_]:
        """Which matches beat every guess: those high on the label, and several words in a row, as "oil on copper"."""
        sure = matches.parts >= Part.CATEGORY
        if len(matches.words) > 1 and not sure.all():
            sure |= np.isin(matches.paintings, match_uncorrected(self._plan, f'"{fold(query)}"').paintings)
        return sure

    def _what_to_look_for(self, query: str, words: dict[Word, Scores]) -> tuple[str, Ids]:
        """No picture shows a date, a name or a number. So "Monet boat" looks for boats, among Monet's paintings."""
        among = self._plan.hung
        names = [word for word in words if _is_name(word, words[word])]
        if len(names) == len(words):
            return (query if len(names) == 1 and names[0].is_plain and self._is_thing(query) else ""), among
        narrowing = [word for word in words if _is_literal(word, words[word]) or (word in names and _is_surname(word))]
        for word in narrowing:
            among = among[words[word][among] > 0]
        # The rest of a name goes with it: the "John" of "John Singer Sargent".
        dropped = [word for word in words if word in narrowing or (narrowing and _by_artist(words[word][among]).all())]
        if all(word in dropped or word.text in SMALL_WORDS for word in words):
            return "", among
        rest = respell(query, {term: "" for word in dropped for term in word.text.split()})
        return " ".join(re.sub(r'["“”„«»]', " ", rest).split()), among

    def _is_thing(self, name: str) -> bool:
        """Whether it is also an everyday word in another language, as "Vogel" and "Christus" are."""
        if (vector := self._encode(name)) is None:
            return False
        nearest = self._index.translation(vector)
        return nearest.cosine >= SURELY_MEANS and knows_word(nearest.phrase, EVERYDAY_WORDS)

    def _translate(self, text: str, vector: Floats) -> tuple[Floats, Ids]:
        """The vector to search with, and the paintings whose title, style or subject says the same in other words."""
        nearest = self._index.translation(vector)
        asked, said = required(words_of(text)), required(words_of(nearest.phrase))
        # "Boats" is near to "boat at night", but says only half of it.
        if nearest.cosine < MEANS or len(said) < len(asked) or said == asked:
            return vector, np.zeros(0, np.int64)
        matches = match_uncorrected(self._plan, nearest.phrase)
        labelled = matches.paintings[np.isin(matches.parts, [Part.TITLE, Part.CATEGORY])]
        return self._index.pulled(vector, nearest.direction), labelled


def _encode(text: str) -> Floats | None:
    rows = encode_texts([text])
    return None if rows is None else rows[0]


def _is_literal(word: Word, scores: Scores) -> bool:
    """A date, a number, or quoted words that some label has."""
    return bool(word.years or any(map(str.isdigit, word.text)) or (word.exact and scores.any()))


def _is_name(word: Word, scores: Scores) -> bool:
    mostly_artists = 2 * np.count_nonzero(_by_artist(scores)) > np.count_nonzero(scores)
    return bool(mostly_artists) and not knows_word(word.text, EVERYDAY_WORDS)


def _is_surname(word: Word) -> bool:
    """Or the "Rembrandt" of "Rembrandt van Rijn". Other given names are also those of saints and sitters."""
    artists = Artist.objects.filter(key__contains=word.text).values_list("key", "name", "dates", "sort_name")
    return any(
        key.startswith(f"{word.text} van ") or sort_name(*names).startswith(f"{word.text} ")
        for key, *names in artists.order_by("pk")[:MOST_NAMESAKES]
    )


def _by_artist(scores: Scores) -> NDArray[np.bool_]:
    return scores >= 2 * Part.ARTIST
