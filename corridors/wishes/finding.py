"""The paintings that answer a wish, as the museum's search finds them."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from corridors.search.admission import turn_to_search
from corridors.search.colours import colours_named
from corridors.search.ranking import Found, found_by, match_labels
from corridors.visit import Visit
from corridors.wishes.phrases import MOST_PHRASES, Phrase, phrases_of
from museum.search.labels import Part
from museum.search.terms import SMALL_WORDS
from museum.text import fold
from recommender.model.predictions import Ids
from recommender.pictures import model_files
from recommender.search.store import published_version
from visitors.hints import Thing

# In standard deviations: a painting whose artist, title, style or subject is the thing, one whose label only
# mentions it, and the least of those that are found for their pictures.
NAMED, MENTIONED, FAINTEST = 3.0, 1.25, 0.5
# Where the pictures have ranked the named paintings, the last is so much weaker than the first.
NAMED_SPREAD = 0.5


def things_in(visit: Visit, wish: str) -> list[Thing]:
    """Raises TooFast if searches are crowded."""
    with turn_to_search():
        phrases = phrases_of(wish, partial(_belong_together, visit))
    things = []
    for phrase in phrases:
        things.append(thing := _search(visit, phrase))
        # No label has all of "stormy seas at night", but some may have one of its words.
        if not thing.is_answered and not phrase.avoided and len(words := phrase.text.split()) > 1:
            telling = [Phrase(word, False) for word in words if fold(word) not in SMALL_WORDS][:MOST_PHRASES]
            alone = [_search(visit, word, pictures=False) for word in telling]
            things += [thing for thing in alone if thing.strengths(visit.plan.hung).max(initial=0) > MENTIONED]
    return things[:MOST_PHRASES]


def state_of_search(museum_revision: str, modelled_paintings: int) -> str:
    """It changes when a search may find other paintings."""
    return f"{museum_revision}-{modelled_paintings}-{published_version() if model_files.is_ready() else ''}"


def _belong_together(visit: Visit, first: str, joining: str, second: str) -> bool:
    """As in "black and white", or in a title or a subject such as "Madonna and Child"."""
    if colours_named(first) and colours_named(second):
        return True
    if not fold(joining) or not SMALL_WORDS.isdisjoint({fold(first), fold(second)}):
        return False
    return bool((match_labels(visit.plan, f'"{first} {joining} {second}"').parts >= Part.CATEGORY).any())


def _search(visit: Visit, phrase: Phrase, *, pictures: bool = True) -> Thing:
    with turn_to_search():
        found = found_by(visit, phrase.text, pictures=pictures)
        matches = match_labels(visit.plan, phrase.text)
    strengths = _strengths(found, matches.paintings[matches.parts >= Part.CATEGORY], len(visit.plan.hung))
    return Thing.found_in(found.corrected or phrase.text, phrase.avoided, found.paintings, strengths)


def _strengths(found: Found, named: Ids, hung: int) -> NDArray[np.float64]:
    """Labels alone put equal matches in no telling order. With pictures, a rank is read as a normal quantile."""
    is_named = np.logical_and.accumulate(np.isin(found.paintings, named))
    if not found.by_picture.any():
        return np.where(is_named, NAMED, MENTIONED)
    ranks = np.arange(len(found.paintings))
    by_rank = (-ndtri((ranks + 0.5) / hung)).clip(FAINTEST, NAMED - NAMED_SPREAD * is_named.any())
    return np.where(is_named, NAMED - NAMED_SPREAD * ranks / max(is_named.sum(), 1), by_rank)
