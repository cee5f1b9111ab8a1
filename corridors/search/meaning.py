"""Search by what the pictures show."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corridors.sort_names import sort_name
from corridors.visit import Visit
from museum.models import Artist
from museum.search.labels import Part
from museum.search.matching import Matches
from museum.search.query import Word, respell
from museum.search.scoring import Scores
from museum.search.terms import SMALL_WORDS
from museum.text import fold
from recommender.engine.arrays import Floats
from recommender.engine.picture_search import Scored
from recommender.model.predictions import Ids
from recommender.pictures import model_files
from recommender.pictures.image_model import encode_texts, knows_word
from recommender.search.nonsense import is_nonsense
from recommender.search.store import load_index, published_version

# What it adds to a picture's score that the words are in its description, or elsewhere low on its label.
MENTIONED = 1.5
# A word among this many of the commonest is not taken for an artist: "church", "white", "Mary".
EVERYDAY_WORDS = 25_000
MOST_NAMESAKES = 200


class Ranking(NamedTuple):
    # Hung paintings, the best first,
    paintings: Ids
    # and for each, whether it is there for its picture alone.
    by_picture: NDArray[np.bool_]
    # Each one's picture's score, if the pictures were scored.
    likeness: Floats | None = None


def version(visit: Visit) -> object:
    """It changes whenever `rank` would answer differently, the floor plan and the taste model being the same."""
    if not model_files.is_ready():
        return None
    published = published_version()
    return published if load_index(published) else ""


def is_word(query: str, folded: str) -> bool:
    """Whether that word of the query belongs to one of the image model's languages, and so is no slip of the finger."""
    typed = re.findall(r"\w+", unicodedata.normalize("NFC", query))
    return any(map(knows_word, {folded, *(word for word in typed if fold(word) == folded)}))


def rank(visit: Visit, query: str, matches: Matches) -> Ranking:
    """Every label match, and the paintings that look like what the query says."""
    scored = _score_pictures(visit.plan.hung, query, matches)
    if scored is None or not scored.found.any():
        return Ranking(matches.paintings, np.zeros(len(matches.paintings), bool))
    guesses = scored.paintings[scored.found & ~np.isin(scored.paintings, matches.paintings)]
    paintings = np.concatenate([matches.paintings, guesses])
    by_picture = np.arange(len(paintings)) >= len(matches.paintings)

    # A painting that was not scored ranks as the worst that was.
    by_id = np.full(visit.plan.hung[-1] + 1, scored.scores.min())
    by_id[scored.paintings] = scored.scores
    scores = by_id[paintings] + MENTIONED * ~by_picture
    # A whole name or title comes first, then those that have the words in a name, title, style or subject.
    tiers = np.pad(matches.exact.astype(int) + (matches.parts >= Part.CATEGORY), (0, len(guesses)))
    order = np.lexsort([-scores, -tiers])
    return Ranking(paintings[order], by_picture[order], by_id[paintings[order]])


def _score_pictures(hung: Ids, query: str, matches: Matches) -> Scored | None:
    """No picture shows a date, a name or a number. So "Monet boat" looks for boats, among Monet's paintings."""
    index = load_index(published_version())
    if index is None:
        return None
    words = matches.words
    names = [word for word in words if _is_name(word, words[word])]
    if len(names) == len(words):
        return None
    required = [word for word in words if _is_literal(word, words[word]) or (word in names and _is_surname(word))]
    among = hung
    for word in required:
        among = among[words[word][among] > 0]
    # The rest of a name goes with it: the "John" of "John Singer Sargent".
    dropped = [word for word in words if word in required or (required and _by_artist(words[word][among]).all())]
    if all(word in dropped or word.text in SMALL_WORDS for word in words):
        return None
    rest = respell(query, {term: "" for word in dropped for term in word.text.split()})
    texts = encode_texts([text := " ".join(re.sub(r'["“”„«»]', " ", rest).split())])
    return None if texts is None or is_nonsense(text, texts[0], index) else index.search(texts[0], among)


def _is_literal(word: Word, scores: Scores) -> bool:
    """A date, a number, or quoted words that some label has."""
    return bool(word.years or any(map(str.isdigit, word.text)) or (word.exact and scores.any()))


def _is_name(word: Word, scores: Scores) -> bool:
    mostly_artists = 2 * np.count_nonzero(_by_artist(scores)) > np.count_nonzero(scores)
    return bool(mostly_artists) and not knows_word(word.text, EVERYDAY_WORDS)


def _is_surname(word: Word) -> bool:
    """Or the "Rembrandt" of "Rembrandt van Rijn". Other given names are also those of saints and sitters."""
    artists = Artist.objects.filter(key__contains=word.text).values_list("key", "name", "dates")
    return any(
        key.startswith(f"{word.text} van ") or sort_name(name, dates).startswith(f"{word.text} ")
        for key, name, dates in artists.order_by("pk")[:MOST_NAMESAKES]
    )


def _by_artist(scores: Scores) -> NDArray[np.bool_]:
    return scores >= 2 * Part.ARTIST
